package securebrowser.keeper;

import java.io.IOException;
import java.util.List;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SiteName;
import securebrowser.common.StandardInput;
import securebrowser.common.UserText;

/**
 * Stores the secrets that the owner types or pipes in. Root hands over its own standard input, and
 * is told only the name of each one that was stored, or the reason for a refusal.
 *
 * @param terminal whether a person types, with the echo off
 */
record SecretEntry(SecretFiles files, boolean terminal) {
  private static final int MAX_BYTES = 64 << 10;

  /** Returns the exit status. */
  int run(String command, String name) {
    try {
      switch (command) {
        case "secret-set" -> store("local:" + name, whole("Value of local:" + name));
        case "account-set" -> storeAccount(new SiteName(name));
        default -> storeToken(List.of(name.split(",", -1)), command.equals("token-offer"));
      }
      return 0;
    } catch (IOException | Failure e) {
      System.out.println(Failure.describe(e));
      return 1;
    }
  }

  /** The password is stored first, so that its refusal changes nothing. */
  private void storeAccount(SiteName site) throws IOException {
    byte[] username = line("User name (hidden; Enter if there is none)");
    store("local:" + site + ".password", line("Password"));
    if (username.length > 0) {
      store("local:" + site + ".username", username);
    }
  }

  private void storeToken(List<String> stores, boolean optional) throws IOException {
    String prompt =
        stores.equals(List.of("op")) ? "Its token" : "The token of " + String.join(" and ", stores);
    byte[] token = whole(optional ? prompt + " (Enter to skip)" : prompt);
    if (optional && token.length == 0) {
      return;
    }
    for (String store : stores) {
      files.setToken(store, secretOf(token));
      System.out.println(store);
    }
  }

  private void store(String ref, byte[] typed) throws IOException {
    files.set(ref, secretOf(typed));
    System.out.println(ref);
  }

  /** One line from a terminal, or all of a pipe. */
  private byte[] whole(String prompt) throws IOException {
    return terminal ? line(prompt) : System.in.readNBytes(MAX_BYTES + 1);
  }

  private byte[] line(String prompt) throws IOException {
    System.err.print(terminal ? prompt + ": " : "");
    byte[] typed = StandardInput.upTo('\n', MAX_BYTES);
    System.err.print(terminal ? "\n" : "");
    return typed;
  }

  /** Without the line end that echo or an editor adds. */
  private static Secret secretOf(byte[] bytes) {
    String text = bytes.length > MAX_BYTES ? "" : UserText.decode(bytes);
    Secret secret = new Secret(text.replaceFirst("[\\r\\n]+$", ""));
    if (secret.isEmpty()) {
      throw new Failure("a secret is 1 to 65536 bytes long; nothing was changed");
    }
    return secret;
  }
}
