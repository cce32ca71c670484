package rioja.http.documents;

/** The outcome of withdrawing a route or a claim: whether there was one. */
public record Removal(boolean removed) {}
