package rioja.http.documents;

/** The outcome of withdrawing a route: whether there was one. */
public record Removal(boolean removed) {}
