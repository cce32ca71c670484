package rioja.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import rioja.http.documents.Merged;

/** The type of an answer, with the parameters that a class cannot carry. */
record Shape<T>(JavaType type) {
  private static final TypeFactory TYPES = Wire.JSON.getTypeFactory();

  static <T> Shape<T> one(Class<T> type) {
    return new Shape<>(TYPES.constructType(type));
  }

  static <T> Shape<List<T>> list(Class<T> item) {
    return new Shape<>(TYPES.constructCollectionType(List.class, item));
  }

  static <T> Shape<Merged<T>> merged(Class<T> item) {
    return new Shape<>(TYPES.constructParametricType(Merged.class, item));
  }

  /** A document as it was sent. */
  static Shape<String> verbatim() {
    return one(String.class);
  }

  T read(InputStream json) throws IOException {
    if (type.hasRawClass(String.class)) {
      return Wire.JSON.convertValue(new String(json.readAllBytes(), UTF_8), type);
    }
    return Wire.JSON.readValue(json, type);
  }
}
