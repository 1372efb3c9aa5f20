import { version } from "../../package.json";

/** The bundler writes it in, so the built command never reads package.json. */
export const VERSION: string = version;
