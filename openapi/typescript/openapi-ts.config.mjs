export default {
  input: "./openapi.json",
  output: { path: "generated", module: { extension: ".js" } },
  plugins: [
    { name: "@hey-api/client-fetch", throwOnError: true },
    "@hey-api/typescript",
    { name: "@hey-api/sdk", responseStyle: "data", operations: { strategy: "single", containerName: "Legwork" } },
  ],
};
