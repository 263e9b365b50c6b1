package securebrowser.common.json;

import java.util.Map;

/** Turns a value into text that is also a safe JavaScript literal. */
final class JsonWriter {
  private final StringBuilder out = new StringBuilder();
  private final boolean pretty;

  private JsonWriter(boolean pretty) {
    this.pretty = pretty;
  }

  static String write(Json value, boolean pretty) {
    JsonWriter writer = new JsonWriter(pretty);
    writer.value(value, 0);
    return writer.out.toString();
  }

  private void value(Json value, int depth) {
    switch (value.type()) {
      case OBJECT -> {
        int count = 0;
        out.append('{');
        for (Map.Entry<String, Json> member : value.members().entrySet()) {
          next(count++, depth + 1);
          string(member.getKey());
          out.append(pretty ? ": " : ":");
          value(member.getValue(), depth + 1);
        }
        close('}', count, depth);
      }
      case ARRAY -> {
        int count = 0;
        out.append('[');
        for (Json item : value.items()) {
          next(count++, depth + 1);
          value(item, depth + 1);
        }
        close(']', count, depth);
      }
      case STRING -> string(value.scalar());
      default -> out.append(value.scalar());
    }
  }

  private void next(int index, int depth) {
    out.append(index > 0 ? "," : "");
    if (pretty) {
      out.append('\n').append("  ".repeat(depth));
    }
  }

  private void close(char bracket, int count, int depth) {
    if (count > 0) {
      next(0, depth);
    }
    out.append(bracket);
  }

  private void string(String text) {
    out.append('"');
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (c == '"' || c == '\\') {
        out.append('\\').append((char) c);
      } else if (c == '\n') {
        out.append("\\n");
      } else if (c < ' ' || c == 0x2028 || c == 0x2029 || (c >= 0xd800 && c <= 0xdfff)) {
        out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        out.appendCodePoint(c);
      }
    }
    out.append('"');
  }
}
