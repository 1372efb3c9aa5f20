import { installAndBuild, npmOrExit } from "./prepare-checkout.mjs";

installAndBuild();
npmOrExit("run", "test:unit");
npmOrExit("run", "test:e2e");
