package securebrowser.gate.mask;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Searches one file for values, piece by piece.
 *
 * <p>A byte that occurs in no value and in no escape stays as it is in every layer of escapes, so
 * no value lies across it. Only a run of the other bytes can hold a value, and only if it is as
 * long as the shortest one. The rest, which is nearly all of a compressed file, is not searched.
 */
public final class FileScan {
  /** More than the longest session value in its longest spelling. */
  static final int OVERLAP = 128 << 10;

  private final ValueMatcher values;
  private final boolean[] possible = new boolean[256];
  private final int shortest;
  private byte[] window = {};

  FileScan(ValueMatcher values) {
    this.values = values;
    List<String> needles = values.needles();
    shortest = needles.stream().mapToInt(String::length).min().orElse(0);
    Stream.concat(needles.stream(), Stream.of(Escape.CHARACTERS))
        .flatMapToInt(String::chars)
        .filter(c -> c < possible.length)
        .forEach(c -> possible[c] = true);
  }

  /** Takes the file's next piece. It also finds a value that began in the pieces before. */
  public boolean findsValueIn(byte[] piece) {
    if (values.needles().isEmpty()) {
      return false;
    }
    int kept = Math.min(OVERLAP, window.length);
    window = Arrays.copyOfRange(window, window.length - kept, window.length + piece.length);
    System.arraycopy(piece, 0, window, kept, piece.length);
    return Masker.holds(values, longRuns());
  }

  /** The runs that could hold a value, each with the byte that ends it. */
  private String longRuns() {
    byte[] runs = new byte[window.length];
    int length = 0;
    for (int inside = nextRun(0); inside < window.length; ) {
      int start = inside;
      while (start > 0 && isPossible(start - 1)) {
        start--;
      }
      int end = inside;
      while (end < window.length && isPossible(end)) {
        end++;
      }
      if (end - start >= shortest) {
        int size = Math.min(end + 1, window.length) - start;
        System.arraycopy(window, start, runs, length, size);
        length += size;
      }
      inside = nextRun(end);
    }
    return new String(runs, 0, length, ISO_8859_1);
  }

  /**
   * A position in the next run that may be long enough, or else the window's length. It tries four
   * bytes at each step, and no run of the shortest length fits between two tries.
   */
  @SuppressWarnings("ShortCircuitBoolean") // One rare branch costs less than four that are random.
  private int nextRun(int from) {
    for (int i = from; i + 3 < window.length; i += shortest - 3) {
      if (isPossible(i) & isPossible(i + 1) & isPossible(i + 2) & isPossible(i + 3)) {
        return i;
      }
    }
    return window.length;
  }

  private boolean isPossible(int position) {
    return possible[Byte.toUnsignedInt(window[position])];
  }
}
