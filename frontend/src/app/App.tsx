import { Compass, Lock } from "lucide-preact";
import { useErrorBoundary } from "preact/hooks";
import { LocationProvider, Route, Router, useLocation } from "preact-iso";
import { signInPath } from "../account/paths";
import { hasRole } from "../api/account";
import { useClient } from "../api/client";
import { useTitle } from "../lib/hooks";
import { LinkButton } from "../ui/Button";
import { EmptyState, Skeleton } from "../ui/feedback";
import { LoadFailure } from "../ui/Loaded";
import { Header } from "./Header";
import { t } from "./messages";
import { type AppRoute, routes } from "./routes";
import "./app.css";

// Links to anything that the server answers itself are left to the browser.
const APP_PATHS = /^\/(?!api\/|assets\/|embed(\?|#|\.js|$))/;

export function App() {
  return (
    <LocationProvider scope={APP_PATHS}>
      <Header />
      <main>
        <Pages />
      </main>
    </LocationProvider>
  );
}

function Pages() {
  // Most often a chunk that an upgrade of the server has replaced, which a reload mends.
  const [error] = useErrorBoundary();
  if (error) return <LoadFailure error={error} onRetry={() => location.reload()} />;
  const pages = routes.map((route) => <Route key={route.path} path={route.path} component={Guarded} route={route} />);
  return <Router>{[...pages, <Route key="" default component={NotFound} />]}</Router>;
}

function Guarded({ route: { page: Page, role = "guest" } }: { route: AppRoute }) {
  const { user, known } = useClient().account;
  const { url } = useLocation();
  if (role === "guest" || hasRole(user.value, role)) return <Page />;
  if (!known.value) return <Skeleton />;
  const signIn = !user.value && (
    <LinkButton variant="primary" href={signInPath(url)}>
      {t.signIn}
    </LinkButton>
  );
  return <EmptyState icon={Lock} title={user.value ? t.forbidden : t.signInFirst} action={signIn} />;
}

function NotFound() {
  useTitle(t.notFound);
  return <EmptyState icon={Compass} title={t.notFound} action={<LinkButton href="/">{t.openPlayground}</LinkButton>} />;
}
