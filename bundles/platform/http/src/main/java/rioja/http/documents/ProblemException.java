package rioja.http.documents;

import rioja.platform.RefusedException;

/** A refusal with its document, on its way to the wire or just off it. */
public final class ProblemException extends RefusedException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  public ProblemException(Problem problem) {
    super(problem.kind().reason(), problem.detail());
    this.problem = problem;
  }

  public Problem problem() {
    return problem;
  }
}
