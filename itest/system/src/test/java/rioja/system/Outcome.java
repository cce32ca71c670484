package rioja.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import rioja.platform.Json;

/** What one run of the command left behind. */
record Outcome(int status, String out, String err) {
  static final ObjectMapper JSON =
      Json.newMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  Outcome exits(int wanted) {
    assertThat(status).as("the exit status, after:%n%s%s", out, err).isEqualTo(wanted);
    return this;
  }

  /** Standard output, which must be exactly one document. */
  <T> T as(Class<T> type) {
    try {
      return JSON.readValue(out, type);
    } catch (JsonProcessingException e) {
      throw new AssertionError("not one JSON document: " + out, e);
    }
  }
}
