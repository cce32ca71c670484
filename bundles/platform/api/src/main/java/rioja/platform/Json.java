package rioja.platform;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.TypeFactory;

/** The one dialect of JSON that Rioja stores and serves. */
public final class Json {
  private Json() {}

  /**
   * A mapper that skips unknown keys, so that an old release reads what a newer one wrote. Each
   * bundle keeps its own: a shared mapper's caches would pin replaced bundles' classes.
   */
  public static ObjectMapper newMapper() {
    return JsonMapper.builder()
        .typeFactory(TypeFactory.createDefaultInstance())
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
        .build();
  }
}
