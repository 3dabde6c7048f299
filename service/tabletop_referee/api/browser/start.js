// The document says that the API is at the host's root. Behind a proxy's sub-path, it is beside this page.
const root = new URL(".", location.href).href.replace(/\/$/, "");

SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#browser",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  // By default Swagger UI asks a public site to validate the document.
  validatorUrl: null,
  plugins: [
    () => ({
      statePlugins: {
        spec: {
          wrapActions: {
            updateJsonSpec: (update) => (spec) => update({ ...spec, servers: [{ url: root }] }),
          },
        },
      },
    }),
  ],
});
