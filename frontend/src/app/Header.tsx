import { Languages, Menu as MenuIcon, Monitor, Moon, Sun } from "lucide-preact";
import { useLocation } from "preact-iso";
import { AccountMenu } from "../account/AccountMenu";
import { hasRole } from "../api/account";
import { useClient } from "../api/client";
import { locale } from "../i18n/locale";
import { type Locale, localeNames } from "../i18n/tags";
import { Logo } from "../ui/Logo";
import { Menu } from "../ui/Menu";
import { t } from "./messages";
import { chooseLocale, chooseTheme, type Theme, theme } from "./preferences";
import { routes } from "./routes";

const themeIcons = { auto: Monitor, light: Sun, dark: Moon };

export function Header() {
  // The embed's pop-up has one job, and nowhere else to go.
  const inPopUp = useLocation().path === "/embed/signin";
  const locales = (Object.keys(localeNames) as Locale[]).map((each) => ({
    label: localeNames[each],
    checked: each === locale.value,
    onSelect: () => chooseLocale(each),
  }));
  const themes = (Object.keys(themeIcons) as Theme[]).map((each) => ({
    label: t[each],
    icon: themeIcons[each],
    checked: each === theme.value,
    onSelect: () => chooseTheme(each),
  }));
  return (
    <header class="header">
      <a href="/" class="row brand" aria-label="Tryout">
        <Logo />
        Tryout
      </a>
      {inPopUp ? <span class="spacer" /> : <Navigation />}
      <Menu label={t.language} icon={Languages} items={locales} />
      <Menu label={t.theme} icon={themeIcons[theme.value]} items={themes} />
      {!inPopUp && <AccountMenu />}
    </header>
  );
}

function Navigation() {
  const { path, route: go } = useLocation();
  const user = useClient().account.user.value;
  const links = routes.filter((route) => route.navigation && hasRole(user, route.role ?? "guest"));
  const section = (address: string) => address.split("/")[1];
  const items = links.map((route) => ({
    label: route.navigation?.() ?? "",
    checked: section(route.path) === section(path),
    onSelect: () => go(route.path),
  }));
  return (
    <nav>
      <span class="narrow-only">
        <Menu label={t.pages} icon={MenuIcon} items={items} />
      </span>
      {links.map((route) => (
        <a
          key={route.path}
          class="wide-only"
          href={route.path}
          aria-current={section(route.path) === section(path) ? "page" : undefined}
        >
          {route.navigation?.()}
        </a>
      ))}
    </nav>
  );
}
