package rioja.http.documents;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is to change in a network, spelt as in a {@link NetworkRequest}. Null changes nothing. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record NetworkEdit(
    @Nullable List<String> members,
    @Nullable String bandwidth,
    @Nullable Integer priority,
    @Nullable Boolean isolated) {
  public NetworkEdit {
    members = members == null ? null : List.copyOf(members);
  }
}
