package securebrowser.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a multipart form only if it is spelt as a browser spells one, which all servers read alike.
 */
final class Multipart {
  private static final Pattern TYPE =
      Pattern.compile("multipart/form-data; ?boundary=([\\w-]{1,70})");
  private static final Pattern PART =
      Pattern.compile(
          "\r\nContent-Disposition: form-data; name=\"([^\"\\\\\r\n\uffff]*)\""
              + "(?:; filename=\"([^\"\\\\\r\n\uffff]*)\"\r\nContent-Type: [ -~]*)?\r\n\r\n(.*)\r\n",
          Pattern.DOTALL);

  private Multipart() {}

  /** A file's value is its name. Each character of {@code bytes} stands for one. */
  static Optional<List<Parameter>> fields(String type, String bytes) {
    Matcher header = TYPE.matcher(type);
    if (!header.matches()) {
      return Optional.empty();
    }
    String[] parts = bytes.split("--" + header.group(1), -1);
    if (parts.length < 2 || !parts[0].isEmpty() || !parts[parts.length - 1].equals("--\r\n")) {
      return Optional.empty();
    }
    List<Parameter> fields = new ArrayList<>();
    for (int i = 1; i < parts.length - 1; i++) {
      Matcher part = PART.matcher(parts[i]);
      if (!part.matches()) {
        return Optional.empty();
      }
      boolean file = part.group(2) != null;
      // The browser chose the boundary of a form with a file from disk, so that file cannot hold
      // it.
      if (part.group(3).contains(Body.UNSEEN) && !(file && part.group(3).equals(Body.UNSEEN))) {
        return Optional.empty();
      }
      fields.add(
          new Parameter(
              Body.asText(part.group(1)),
              Body.asText(file ? "(file) " + part.group(2) : part.group(3))));
    }
    return Optional.of(fields);
  }
}
