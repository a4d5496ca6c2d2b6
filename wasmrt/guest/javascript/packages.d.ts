// The bundled packages, which are installed only while the guest is built.
declare module "assert";
declare module "assert/*";
declare module "buffer";
declare module "cjs-module-lexer";
declare module "events";
declare module "node-inspect-extracted";
declare module "path-browserify";
declare module "readable-stream/*";
declare module "string_decoder";
