// The bundler turns a style sheet into part of its entry's sheet or, in embed.js alone, into text.
declare module "*.css" {
  const text: string;
  export default text;
}
