package securebrowser.common;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.util.StdConverter;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds JSON to records, none of whose components is then null. An absent {@code Optional} or
 * collection is empty, an absent boolean is false, and an absent tree is a JSON null. Anything else
 * that is absent or unknown is an error, unless an annotation on the record says otherwise.
 */
public final class Records {
  private static final class ToInstant extends StdConverter<String, Instant> {
    @Override
    public Instant convert(String text) {
      return Instant.parse(text);
    }
  }

  private static final ObjectMapper MAPPER = mapper();

  private Records() {}

  public static <T> T read(byte[] json, Class<T> type) {
    return bind(() -> MAPPER.readValue(json, type), type);
  }

  public static <T> T read(JsonNode tree, Class<T> type) {
    return bind(() -> MAPPER.treeToValue(tree, type), type);
  }

  /** A file that root wrote, with comments and trailing commas. */
  public static JsonNode readSettings(String text) {
    ObjectReader reader =
        MAPPER.reader().withFeatures(UserText.LENIENT.toArray(JsonReadFeature[]::new));
    return bind(
        () -> reader.without(JsonParser.Feature.STRICT_DUPLICATE_DETECTION).readTree(text),
        JsonNode.class);
  }

  /** One line of UTF-8. Half a surrogate pair, which web storage can hold, is kept as an escape. */
  public static byte[] bytes(Object value) {
    return bind(() -> MAPPER.writeValueAsBytes(value), value.getClass());
  }

  public static JsonNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  // The library's message would quote the text.
  private static <T> T bind(SafeFiles.Work<@Nullable T> work, Class<?> type) {
    try {
      return Optional.ofNullable(work.run()).orElseThrow(IOException::new);
    } catch (IOException | IllegalArgumentException e) {
      throw new Failure("not a valid " + type.getSimpleName());
    }
  }

  private static ObjectMapper mapper() {
    // Callers cap the text's size. Keys are not pooled, so that a peer cannot grow the pool.
    JsonFactory factory =
        JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(
                StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
            .build();
    SimpleModule time =
        new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance);
    time.addDeserializer(Instant.class, new StdDelegatingDeserializer<>(new ToInstant()));
    JsonMapper.Builder builder =
        JsonMapper.builder(factory)
            .addModules(new Jdk8Module(), time)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .defaultPropertyInclusion(
                JsonInclude.Value.construct(
                    JsonInclude.Include.NON_ABSENT, JsonInclude.Include.ALWAYS))
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL));
    for (Class<?> type : List.of(List.class, Set.class, Map.class, boolean.class, JsonNode.class)) {
      builder.withConfigOverride(
          type, rule -> rule.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)));
    }
    JsonSetter.Value optional = JsonSetter.Value.construct(Nulls.SET, Nulls.SET);
    return builder.withConfigOverride(Optional.class, rule -> rule.setSetterInfo(optional)).build();
  }
}
