package securebrowser.admin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import securebrowser.common.Failure;
import securebrowser.common.Text;
import securebrowser.common.TrustedFiles;
import securebrowser.common.UserText;
import securebrowser.console.Folder;
import securebrowser.console.Host;

/**
 * One public key, rebuilt from its bytes, so that nothing else of its file reaches {@code
 * authorized_keys}. No error quotes the file, which may be a private key.
 */
public final class SshKey {
  private static final int MAX_KEY_BYTES = 4096;
  private static final int MAX_COMMENT = 100;
  // Each type, with the number of fields in its bytes.
  private static final Map<String, Integer> TYPES =
      Map.of(
          "ssh-ed25519", 2,
          "ssh-rsa", 3,
          "ecdsa-sha2-nistp256", 3,
          "ecdsa-sha2-nistp384", 3,
          "ecdsa-sha2-nistp521", 3,
          "sk-ssh-ed25519@openssh.com", 3,
          "sk-ecdsa-sha2-nistp256@openssh.com", 4);
  private static final String REMEDY = "; give the .pub file that ssh-keygen -t ed25519 makes";

  private SshKey() {}

  /** Reads a file, or standard input for a dash. Root follows no link on the way. */
  static String read(String file) {
    if (file.equals("-")) {
      return parse(Host.read(file));
    }
    try (InputStream in =
        Channels.newInputStream(
            new Folder(Path.of("/")).open(Path.of(file).toAbsolutePath().normalize()))) {
      return parse(in.readNBytes(TrustedFiles.MAX_BYTES + 1));
    } catch (IOException e) {
      throw new Failure(
          "cannot read %s: %s; give the file's real path, or use: --ssh-key - <FILE"
              .formatted(Text.quote(file), Folder.reason(e)));
    }
  }

  /** Returns the key as {@code authorized_keys} holds it, after the options. */
  public static String parse(byte[] file) {
    if (file.length > TrustedFiles.MAX_BYTES) {
      throw new Failure("the key's file is larger than the limit of 1 MiB" + REMEDY);
    }
    String text = UserText.decode(file).replaceAll("\\R", "\n");
    if (text.contains("PRIVATE KEY") || text.contains("PuTTY-User-Key-File")) {
      throw new Failure(
          "that is a private key, which belongs only on the agent's machine; give its .pub file");
    }
    if (text.contains("-----BEGIN")) {
      throw new Failure("that key is in PEM; convert it with: ssh-keygen -i -m PKCS8 -f FILE");
    }
    List<String> lines =
        oneLineEach(text)
            .lines()
            .map(Text::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .toList();
    if (lines.size() != 1) {
      throw new Failure(
          lines.isEmpty()
              ? "the file holds no key" + REMEDY
              : "the file has %d lines; give one key, on one line".formatted(lines.size()));
    }
    String[] words = lines.get(0).split("\\h+", 3);
    if (words.length < 2 || !words[1].startsWith("AAAA")) {
      throw new Failure(
          lines.get(0).matches(".*\\h(ssh|ecdsa|sk)-\\S+\\h+AAAA.*")
              ? "options or a host's name stand before the key; remove them, since the key gets options of ours"
              : "the file holds no public key" + REMEDY);
    }
    String comment = words.length == 3 ? words[2].replaceAll("[^\\w@.+ -]", "_") : "";
    String shortened = comment.substring(0, Math.min(comment.length(), MAX_COMMENT));
    return (rebuilt(words[1]) + " " + shortened).strip();
  }

  // RFC 4716, in which PuTTY saves a public key: headers, and then the Base64 over several lines.
  private static String oneLineEach(String text) {
    return Pattern.compile("(?s)---- BEGIN SSH2 PUBLIC KEY ----(.*?)---- END SSH2 PUBLIC KEY ----")
        .matcher(text)
        .replaceAll(
            block ->
                Matcher.quoteReplacement(
                    "rfc4716 "
                        + block.group(1).replace("\\\n", "").replaceAll("(?m)^.*:.*$|\\s", "")));
  }

  /** The type and the Base64, both taken from the decoded bytes. */
  private static String rebuilt(String base64) {
    byte[] bytes;
    List<byte[]> fields = new ArrayList<>();
    try {
      bytes = Base64.getDecoder().decode(base64);
      for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
        fields.add(new byte[Objects.checkIndex(rest.getInt(), MAX_KEY_BYTES)]);
        rest.get(fields.get(fields.size() - 1));
        if (!TYPES.containsKey(new String(fields.get(0), ISO_8859_1))) {
          throw new Failure(
              "that is a certificate, or a key of an outdated or unknown type" + REMEDY);
        }
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException | BufferUnderflowException e) {
      throw damaged();
    }
    String type = new String(fields.get(0), ISO_8859_1);
    if (fields.size() != TYPES.getOrDefault(type, 0)) {
      throw damaged();
    }
    return type + " " + Base64.getEncoder().encodeToString(bytes);
  }

  private static Failure damaged() {
    return new Failure("the key is cut short or damaged; copy its .pub file again");
  }
}
