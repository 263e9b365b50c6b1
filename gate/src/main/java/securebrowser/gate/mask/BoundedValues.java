package securebrowser.gate.mask;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A set of values with a size limit. The earliest are never dropped, so a flood cannot push them
 * out. Once their share is full, later values go into a second share, which drops its oldest.
 */
final class BoundedValues {
  static final int EARLIEST_CHARS = 256 << 10;
  static final int NEWEST_CHARS = 128 << 10;
  private static final int CHARS_PER_ENTRY = 16;

  private final Map<String, Span.Kind> earliest = new HashMap<>();
  private final Map<String, Span.Kind> newest = new LinkedHashMap<>();
  private int earliestChars;
  private int newestChars;
  private boolean dropped;

  /** Returns whether the value is new. */
  boolean add(String value, Span.Kind kind) {
    if (earliest.containsKey(value)) {
      return false;
    }
    if (reserve(value, kind)) {
      return true;
    }
    boolean added = newest.remove(value) == null;
    newest.put(value, kind);
    newestChars += added ? cost(value) : 0;
    while (newestChars > NEWEST_CHARS) {
      String oldest = newest.keySet().iterator().next();
      newest.remove(oldest);
      newestChars -= cost(oldest);
      dropped = true;
    }
    return added;
  }

  /** Keeps a value for good if there is room, and returns whether there was. */
  boolean reserve(String value, Span.Kind kind) {
    boolean fits = cost(value) <= EARLIEST_CHARS - earliestChars;
    if (fits && earliest.putIfAbsent(value, kind) == null) {
      earliestChars += cost(value);
    }
    return fits;
  }

  /** Whether a value has ever been dropped. */
  boolean hasDropped() {
    return dropped;
  }

  Map<String, Span.Kind> values() {
    Map<String, Span.Kind> all = new HashMap<>(earliest);
    all.putAll(newest);
    return all;
  }

  private static int cost(String value) {
    return value.length() + CHARS_PER_ENTRY;
  }
}
