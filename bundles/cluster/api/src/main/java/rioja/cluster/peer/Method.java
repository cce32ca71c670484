package rioja.cluster.peer;

import java.util.regex.Pattern;

/**
 * Something that one board can ask of another. Requests and answers travel as JSON, and unknown
 * keys are skipped, so a record may gain optional components. Any other change needs a new name.
 *
 * @param name what is asked, and the version of its messages, such as {@code chassis.view/1}
 */
public record Method<Q extends Record, A extends Record>(
    String name, Class<Q> request, Class<A> answer) {
  private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9.-]{0,63}/[1-9][0-9]{0,3}");

  public Method {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "'%s' does not name a method and its version, such as chassis.view/1".formatted(name));
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
