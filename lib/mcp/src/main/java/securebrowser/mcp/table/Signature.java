package securebrowser.mcp.table;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import securebrowser.config.json.Trees;

/** Collects the arguments in a row of {@link Tool}. */
final class Signature {
  final Map<String, ArgumentKind> kinds = new LinkedHashMap<>();
  // The part of the input schema that is ours. Playwright supplies the rest.
  final ObjectNode schema = Trees.object();

  static Signature takes(String... plain) {
    return new Signature().and(plain);
  }

  static Signature takes(String name, ArgumentKind kind) {
    return new Signature().and(name, kind);
  }

  Signature and(String... plain) {
    for (String name : plain) {
      and(name, ArgumentKind.PLAIN);
    }
    return this;
  }

  Signature and(String name, ArgumentKind kind) {
    kinds.put(name, kind);
    return this;
  }

  Signature and(String name, ObjectNode type) {
    return and(name, ArgumentKind.PLAIN, type);
  }

  Signature and(String name, ArgumentKind kind, ObjectNode type) {
    schema.withObjectProperty("properties").set(name, type);
    return and(name, kind);
  }

  Signature required(String name, ObjectNode type) {
    return required(name, ArgumentKind.PLAIN, type);
  }

  Signature required(String name, ArgumentKind kind, ObjectNode type) {
    schema.withArrayProperty("required").add(name);
    return and(name, kind, type);
  }

  static ObjectNode type(String name) {
    return Trees.object().put("type", name);
  }

  static ObjectNode oneOf(List<?> words) {
    return type("string").set("enum", Trees.strings(words));
  }
}
