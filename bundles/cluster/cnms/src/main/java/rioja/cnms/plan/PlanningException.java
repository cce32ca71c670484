package rioja.cnms.plan;

/** No plan could be made, so nothing changes. */
public final class PlanningException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public PlanningException(String message) {
    super(message);
  }
}
