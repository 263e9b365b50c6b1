package securebrowser.gate.mask;

/** A stretch of text to hide, and what it is. */
public record Span(int start, int end, Kind kind) {
  /** What a mask says that it hides. */
  public enum Kind {
    SESSION("session value"),
    PASSWORD("password"),
    CODE("one-time code"),
    KEY("key or token"),
    UNCHECKED("unchecked field");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    public String mask() {
      return "[masked: " + words + "]";
    }
  }
}
