package rioja.http;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import java.io.IOException;
import java.util.Optional;
import rioja.http.documents.Problem;

/** Reads a document that a user wrote. A misspelt key is refused, lest it pass for its default. */
final class StrictBody {
  private static final String NO_OBJECT = "the body is not one JSON object with distinct keys";

  private StrictBody() {}

  static <T> T read(Call call, Class<T> type) throws IOException {
    try {
      T document =
          Reply.JSON
              .readerFor(type)
              .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
              .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
              .readValue(call.body());
      return Optional.ofNullable(document)
          .orElseThrow(() -> Problem.Kind.BAD_INPUT.because(NO_OBJECT));
    } catch (JsonProcessingException e) {
      throw Problem.Kind.BAD_INPUT.because(flaw(e));
    }
  }

  private static String flaw(JsonProcessingException e) {
    if (e instanceof UnrecognizedPropertyException unknown) {
      return "'%s' is not among the body's keys, %s"
          .formatted(
              unknown.getPropertyName(),
              unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList());
    }
    if (e instanceof ValueInstantiationException) {
      return e.getCause() instanceof IllegalArgumentException wrong
          ? String.valueOf(wrong.getMessage())
          : "a list in the body holds null";
    }
    return e instanceof JsonMappingException inside && !inside.getPath().isEmpty()
        ? "the body's '" + inside.getPath().get(0).getFieldName() + "' has the wrong type"
        : NO_OBJECT;
  }
}
