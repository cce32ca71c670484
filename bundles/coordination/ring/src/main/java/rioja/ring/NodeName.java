package rioja.ring;

/** A root server or a router. */
public record NodeName(String text) {
  @Override
  public String toString() {
    return "'" + text + "'";
  }
}
