package securebrowser.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One cookie, storage entry, IndexedDB database, or half of an HTTP login.
 *
 * @param scope a cookie's domain, or the origin of the others
 */
public record StateItem(Kind kind, String scope, Content content) {
  /** Where a browser keeps an item. */
  public enum Kind {
    COOKIE,
    LOCAL,
    DATABASE,
    SESSION,
    HTTP_AUTH
  }

  /**
   * The item in Playwright's format.
   *
   * @param stores a database's content, which has whatever shape the site gave it
   * @param other the keys that we only carry
   */
  public record Content(
      String name,
      Optional<String> value,
      Optional<String> domain,
      Optional<String> path,
      Optional<BigDecimal> expires,
      Optional<Boolean> httpOnly,
      Optional<String> partitionKey,
      Optional<ArrayNode> stores,
      @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> other) {
    @Override
    public String toString() {
      return name;
    }
  }

  /** What identifies an item, whatever its value. It is saved as the text of a JSON list. */
  public record Key(List<String> parts) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Key parse(String text) {
      return new Key(List.of(Records.read(text.getBytes(UTF_8), String[].class)));
    }

    @JsonValue
    @Override
    public String toString() {
      return new String(Records.bytes(parts), UTF_8);
    }
  }

  public String name() {
    return content.name();
  }

  public Key key() {
    String path = content.path().orElse("/");
    return new Key(
        switch (kind) {
          case COOKIE -> List.of("cookies", scope, name(), path, content.partitionKey().orElse(""));
          case LOCAL -> List.of("localStorage", scope, name());
          case DATABASE -> List.of("indexedDB", scope, name());
          case SESSION -> List.of("sessionStorage", scope, name());
          case HTTP_AUTH -> List.of("httpAuth", scope, name());
        });
  }

  /** The text of a cookie or entry, or a database's stores. */
  public JsonNode value() {
    JsonNode stores = content.stores().orElseGet(JsonNodeFactory.instance::arrayNode);
    return kind == Kind.DATABASE ? stores : TextNode.valueOf(content.value().orElse(""));
  }

  /** Only the value and its lifetime change: HttpOnly and the like stay as they are. */
  public StateItem with(JsonNode value, Optional<BigDecimal> expires) {
    ObjectNode tree = (ObjectNode) Records.tree(content);
    tree.set("expires", expires.map(DecimalNode::valueOf).orElse(null));
    content.value().ifPresent(old -> tree.put("value", value.asText()));
    content.stores().ifPresent(old -> tree.set("stores", value.isArray() ? value : old));
    return new StateItem(kind, scope, Records.read(tree, Content.class));
  }

  public boolean isHttpOnly() {
    return kind == Kind.HTTP_AUTH || (kind == Kind.COOKIE && content.httpOnly().orElse(false));
  }

  /** The same item with no value. */
  public StateItem blank() {
    return with(JsonNodeFactory.instance.arrayNode(), content.expires());
  }

  /** Whether pages on {@code origin} hold or send this item. */
  public boolean belongsTo(Origin origin) {
    boolean cookie = kind == Kind.COOKIE;
    return cookie ? Hosts.cookieReaches(scope, origin.host()) : scope.equals(origin.toString());
  }
}
