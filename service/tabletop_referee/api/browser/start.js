SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#browser",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  // By default Swagger UI asks a public site to validate the document.
  validatorUrl: null,
});
