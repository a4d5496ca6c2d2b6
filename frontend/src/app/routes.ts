import type { AnyComponent } from "preact";
import { lazy } from "preact-iso";
import type { Role } from "../api/types";
import { t } from "./messages";

export interface AppRoute {
  /** A preact-iso pattern. The page reads its parameters with useRoute. */
  path: string;
  page: AnyComponent;
  /** The least role that may open the page. The server enforces it; this only spares others the errors. */
  role?: Role;
  /** Gives the page a place in the header. */
  navigation?(): string;
}

/** Every page, each in a chunk of its own. */
export const routes: AppRoute[] = [
  { path: "/", page: lazy(() => import("../playground/PlaygroundPage")), navigation: () => t.playground },
  { path: "/compare", page: lazy(() => import("../compare/ComparePage")), navigation: () => t.compare },
  { path: "/problems", page: lazy(() => import("../problems/ProblemsPage")), navigation: () => t.problems },
  { path: "/problems/:id", page: lazy(() => import("../problems/ProblemPage")) },
  { path: "/learn", page: lazy(() => import("../learn/ProgressPage")), navigation: () => t.learn },
  { path: "/learn/cards", page: lazy(() => import("../learn/CardsPage")) },
  { path: "/learn/class", page: lazy(() => import("../learn/ClassPage")), role: "teacher" },
  { path: "/studio", page: lazy(() => import("../studio/StudioPage")), role: "teacher", navigation: () => t.studio },
  { path: "/studio/:id/:section?", page: lazy(() => import("../studio/EditorPage")), role: "teacher" },
  { path: "/classes", page: lazy(() => import("../admin/ClassesPage")), role: "teacher" },
  { path: "/admin", page: lazy(() => import("../admin/AdminPage")), role: "admin", navigation: () => t.admin },
  { path: "/signin", page: lazy(() => import("../account/SignInPage")) },
  { path: "/setup", page: lazy(() => import("../account/SetupPage")) },
  { path: "/embed/signin", page: lazy(() => import("../account/EmbedSignInPage")) },
];
