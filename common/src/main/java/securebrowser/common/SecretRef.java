package securebrowser.common;

import java.util.regex.Pattern;

/** Where a secret is kept: {@code op://Vault/Item/field}, {@code local:NAME} or a pass entry. */
public record SecretRef(String text) {
  /** The stores that a reference can name. */
  public enum Store {
    ONE_PASSWORD,
    LOCAL,
    PASS
  }

  private static final int MAX_LENGTH = 512;
  private static final String OP_PREFIX = "op://";
  private static final String LOCAL_PREFIX = "local:";
  private static final Pattern OP_PATH =
      Pattern.compile("[\\w. -]+(/[\\w. -]+){2,3}(\\?attribute=\\w+)?");
  private static final Pattern LOCAL_NAME = Pattern.compile("[A-Za-z0-9][\\w.-]{0,99}");
  private static final Pattern PASS_ENTRY =
      Pattern.compile("(?![-/])(?!(.*/)?\\.\\.(/|$))(?!.*://)[^\\p{Cntrl}]+");

  // The errors do not quote the text: a common mistake is to put the password itself here.
  public SecretRef {
    if (text.length() > MAX_LENGTH) {
      throw new Failure("a secret reference is at most " + MAX_LENGTH + " characters");
    }
    if (text.startsWith(OP_PREFIX)) {
      require(
          OP_PATH,
          text.substring(OP_PREFIX.length()),
          "write a 1Password reference as op://Vault/Item/field, with the ID in place of a name"
              + " that holds more than letters, digits, spaces and - _ .");
    } else if (text.startsWith(LOCAL_PREFIX)) {
      require(
          LOCAL_NAME,
          text.substring(LOCAL_PREFIX.length()),
          "a local secret's name is 1 to 100 letters, digits and - _ . and starts with a letter"
              + " or digit");
    } else {
      require(PASS_ENTRY, text, "write op://Vault/Item/field, local:NAME or a pass entry's name");
    }
  }

  public Store store() {
    if (text.startsWith(OP_PREFIX)) {
      return Store.ONE_PASSWORD;
    }
    return text.startsWith(LOCAL_PREFIX) ? Store.LOCAL : Store.PASS;
  }

  /** The reference without its store's prefix. */
  public String path() {
    return switch (store()) {
      case ONE_PASSWORD -> text.substring(OP_PREFIX.length());
      case LOCAL -> text.substring(LOCAL_PREFIX.length());
      case PASS -> text;
    };
  }

  @Override
  public String toString() {
    return text;
  }

  private static void require(Pattern pattern, String text, String remedy) {
    if (!pattern.matcher(text).matches()) {
      throw new Failure("not a secret reference; " + remedy);
    }
  }
}
