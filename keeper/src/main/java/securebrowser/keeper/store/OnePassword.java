package securebrowser.keeper.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.config.Layout;
import securebrowser.common.json.UserText;
import securebrowser.common.os.SafeFiles;
import securebrowser.common.os.Subprocess;
import securebrowser.common.json.StoredFiles;

/**
 * 1Password, through {@code op item get}. One call serves every field of an item, and its ids are
 * remembered, because a call by id costs one request where a call by name costs three.
 */
public final class OnePassword implements SecretStore {
  private static final Duration LIMIT = Duration.ofSeconds(20);
  private static final String SET_TOKEN = "run: sudo secure-browser token set";

  private final Layout layout;
  private final Map<String, Json> items = new HashMap<>();

  public OnePassword(Layout layout) {
    this.layout = layout;
  }

  @Override
  public Secret read(SecretRef ref) {
    List<String> parts = partsOf(ref);
    List<Json> fields =
        item(ref).get("fields").items().stream()
            .filter(
                field -> parts.size() == 3 || isCalled(field.get("section"), parts.get(2), "label"))
            .filter(field -> isCalled(field, parts.get(parts.size() - 1), "label", "purpose"))
            .toList();
    if (fields.size() > 1) {
      fields =
          fields.stream()
              .filter(field -> isCalled(field, parts.get(parts.size() - 1), "purpose"))
              .toList();
      if (fields.size() != 1) {
        throw new Failure("more than one field matches '" + ref + "'; name its section or its ID");
      }
    }
    if (fields.isEmpty()) {
      throw OpErrors.notFound(ref);
    }
    return new Secret(fields.get(0).get("value").asString(""));
  }

  /** A site file's {@code secrets} for the item that holds {@code password}. */
  public Json referencesBeside(SecretRef password) {
    String item = "op://" + String.join("/", partsOf(password).subList(0, 2)) + "/";
    Json secrets = Json.object();
    for (Json field : item(password).get("fields").items()) {
      if (field.has("value") && field.get("purpose").asString("").equals("USERNAME")) {
        secrets.put("username", item + "username");
      } else if (field.has("value") && field.get("type").asString("").equals("OTP")) {
        secrets.put("totp", item + field.get("id").asString());
      }
    }
    return secrets.put("password", password.text());
  }

  public void storeToken(Secret token) throws IOException {
    String text = token.reveal().strip();
    if (!text.matches("\\p{Graph}+")) {
      throw new Failure("a service-account token is one line with no spaces; copy it again");
    }
    SafeFiles.privateDirectory(layout.agentHome().resolve(".config/op"));
    SafeFiles.replace(layout.tokenFile(), text.getBytes(UTF_8), SafeFiles.PRIVATE);
  }

  private Json item(SecretRef ref) {
    List<String> parts = partsOf(ref);
    return items.computeIfAbsent(
        (parts.get(0) + "/" + parts.get(1)).toLowerCase(Locale.ROOT),
        key -> SafeFiles.orFail("run op", () -> fetch(key, parts.get(0), parts.get(1), ref)));
  }

  private Json fetch(String key, String vault, String title, SecretRef ref) throws IOException {
    Path file = layout.agentHome().resolve("op-ids.json");
    Json known = StoredFiles.read(file).copy();
    List<String> ids = known.get(key).asStrings();
    Optional<Json> byId = ids.isEmpty() ? Optional.empty() : get(ids.get(0), ids.get(1), ref);
    // The reference names a title, so a renamed or archived item no longer counts.
    Json item =
        byId.filter(
                found ->
                    isCalled(found, title, "title")
                        && isCalled(found.get("vault"), vault, "name")
                        && !found.get("state").asString("").equals("ARCHIVED"))
            .orElse(Json.MISSING);
    if (!item.isPresent()) {
      item = get(vault, title, ref).orElseThrow(() -> OpErrors.notFound(ref));
      ids = List.of(item.get("vault").get("id").asString(vault), item.get("id").asString(title));
      StoredFiles.write(file, known.put(key, Json.strings(ids)));
    }
    return item;
  }

  private Optional<Json> get(String vault, String item, SecretRef ref) throws IOException {
    Map<String, String> environment =
        Map.of(
            "HOME",
            layout.agentHome().toString(),
            "OP_CACHE",
            "false",
            "OP_SERVICE_ACCOUNT_TOKEN",
            token().reveal());
    Path op =
        Subprocess.find("op")
            .orElseThrow(() -> new Failure("the 1Password CLI (op) is missing; " + SET_TOKEN));
    if (item.startsWith("-")) {
      throw new Failure("op would take the title in '" + ref + "' for a flag; use the item's ID");
    }
    Subprocess.Result result;
    try {
      result =
          Subprocess.run(
              List.of(
                  op.toString(),
                  "item",
                  "get",
                  item,
                  "--vault",
                  vault,
                  "--format",
                  "json",
                  "--reveal"),
              environment,
              LIMIT);
    } catch (TimeoutException e) {
      throw new Failure(OpErrors.UNREACHABLE);
    }
    if (result.status != 0 || result.out.isBlank()) {
      OpErrors.throwUnlessNotFound(result.err, List.of(vault, item), ref);
      return Optional.empty();
    }
    try {
      return Optional.of(Json.parse(result.out));
    } catch (Failure e) {
      throw new Failure("op printed no JSON; install version 2.30 or later");
    }
  }

  private Secret token() throws IOException {
    String text =
        Files.exists(layout.tokenFile())
            ? UserText.decode(Files.readAllBytes(layout.tokenFile())).strip()
            : "";
    if (text.isEmpty()) {
      throw new Failure("1Password service-account token missing");
    }
    return new Secret(text);
  }

  private static List<String> partsOf(SecretRef ref) {
    return List.of(ref.path().replaceFirst("\\?.*", "").split("/", -1));
  }

  private static boolean isCalled(Json thing, String name, String... keys) {
    return Stream.concat(Stream.of("id"), Stream.of(keys))
        .anyMatch(key -> thing.get(key).asString("").equalsIgnoreCase(name));
  }
}
