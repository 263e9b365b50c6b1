package securebrowser.common.json;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import securebrowser.common.Failure;

/**
 * A JSON value. Reading an absent key gives {@link #MISSING}; an accessor without a fallback fails
 * on another type. It stands in for a data-binding library, which would double the gate's start.
 */
public final class Json {
  /** The JSON types, and the absence of a value. */
  public enum Type {
    OBJECT,
    ARRAY,
    STRING,
    NUMBER,
    BOOLEAN,
    NULL,
    MISSING
  }

  public static final Json NULL = new Json(Type.NULL, "null");
  public static final Json MISSING = new Json(Type.MISSING, "null");

  private final Type type;
  private final String scalar;
  private final Map<String, Json> members;
  private final List<Json> items;

  private Json(Type type, String scalar) {
    this.type = type;
    this.scalar = scalar;
    this.members = type == Type.OBJECT ? new LinkedHashMap<>() : Map.of();
    this.items = type == Type.ARRAY ? new ArrayList<>() : List.of();
  }

  public static Json object() {
    return new Json(Type.OBJECT, "");
  }

  public static Json array() {
    return new Json(Type.ARRAY, "");
  }

  public static Json array(Collection<Json> items) {
    Json array = array();
    items.forEach(array::add);
    return array;
  }

  /** An array of each value's text. */
  public static Json strings(Collection<?> values) {
    Json array = array();
    values.forEach(value -> array.add(value.toString()));
    return array;
  }

  public static Json of(String value) {
    return new Json(Type.STRING, value);
  }

  public static Json of(long value) {
    return number(Long.toString(value));
  }

  public static Json of(double value) {
    return number(BigDecimal.valueOf(value).toPlainString());
  }

  public static Json of(boolean value) {
    return new Json(Type.BOOLEAN, Boolean.toString(value));
  }

  static Json number(String literal) {
    return new Json(Type.NUMBER, literal);
  }

  /** Parses exactly one strict JSON value. */
  public static Json parse(String text) {
    return JsonReader.strict(text);
  }

  /** Parses exactly one strict JSON value in well-formed UTF-8. */
  public static Json parse(byte[] utf8) {
    return parse(UserText.decode(utf8, StandardCharsets.UTF_8));
  }

  public Type type() {
    return type;
  }

  public boolean is(Type other) {
    return type == other;
  }

  /** Neither missing nor null. */
  public boolean isPresent() {
    return type != Type.MISSING && type != Type.NULL;
  }

  public boolean isTrue() {
    return type == Type.BOOLEAN && scalar.equals("true");
  }

  public Json get(String key) {
    return members.getOrDefault(key, MISSING);
  }

  public Json get(int index) {
    return index >= 0 && index < items.size() ? items.get(index) : MISSING;
  }

  public boolean has(String key) {
    return members.containsKey(key);
  }

  /** An object's members in order; empty for any other type. */
  public Map<String, Json> members() {
    return Collections.unmodifiableMap(members);
  }

  /** An array's items; empty for any other type. */
  public List<Json> items() {
    return Collections.unmodifiableList(items);
  }

  public List<String> asStrings() {
    return items.stream().map(Json::asString).toList();
  }

  public String asString() {
    return require(Type.STRING).scalar;
  }

  public String asString(String fallback) {
    return type == Type.STRING ? scalar : fallback;
  }

  public double asDouble() {
    return Double.parseDouble(require(Type.NUMBER).scalar);
  }

  public double asDouble(double fallback) {
    return type == Type.NUMBER ? asDouble() : fallback;
  }

  public long asLong() {
    return (long) asDouble();
  }

  public long asLong(long fallback) {
    return type == Type.NUMBER ? asLong() : fallback;
  }

  /** Sets a member and returns this object. Putting {@link #MISSING} removes it. */
  public Json put(String key, Json value) {
    require(Type.OBJECT);
    if (value.is(Type.MISSING)) {
      members.remove(key);
    } else {
      members.put(key, value);
    }
    return this;
  }

  public Json put(String key, String value) {
    return put(key, of(value));
  }

  public Json put(String key, long value) {
    return put(key, of(value));
  }

  public Json put(String key, boolean value) {
    return put(key, of(value));
  }

  public Json remove(String key) {
    return put(key, MISSING);
  }

  /** Appends an item and returns this array. */
  public Json add(Json item) {
    require(Type.ARRAY).items.add(item);
    return this;
  }

  public Json add(String item) {
    return add(of(item));
  }

  /** A new object with this one's members; empty if this is no object. The copy is shallow. */
  public Json copy() {
    Json copy = object();
    copy.members.putAll(members);
    return copy;
  }

  /** Indented, for people. */
  public String pretty() {
    return JsonWriter.write(this, true);
  }

  /** On one line. */
  @Override
  public String toString() {
    return JsonWriter.write(this, false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Json that
        && type == that.type
        && scalar.equals(that.scalar)
        && members.equals(that.members)
        && items.equals(that.items);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, scalar, members, items);
  }

  String scalar() {
    return scalar;
  }

  private Json require(Type wanted) {
    if (type != wanted) {
      throw new Failure(("expected " + wanted + " but found " + type).toLowerCase(Locale.ROOT));
    }
    return this;
  }
}
