package securebrowser.keeper;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.Text;

/** One of the {@code stores} in config.json. No message repeats a word that its program prints. */
record CommandStore(Install install, JsonNode json) {
  private static final int MAX_LENGTH = 64 << 10;

  Secret read(SecretRef ref) throws IOException {
    String subject = "the command for " + Text.quote(ref.text());
    List<String> command = new ArrayList<>();
    json.path("command").forEach(word -> command.add(word.asText().replace("{name}", ref.path())));
    Map<String, String> env = new HashMap<>(Map.of("HOME", install.home().toString()));
    json.path("environment").forEachEntry((name, value) -> env.put(name, value.asText()));
    env.keySet().removeIf(name -> name.startsWith("_")); // Comments.
    env.put(StoreProgram.MARK, Text.randomHex(8));
    String tokenIn = Settings.at(json, "/token_in").orElse("");
    String token = tokenIn.isEmpty() ? "" : new SecretFiles(install).token(ref.store()).reveal();
    if (!tokenIn.matches("|stdin")) {
      env.put(tokenIn, token);
    }
    Path input = tokenIn.equals("stdin") ? install.token(ref.store()) : StoreProgram.NO_INPUT;
    String silent = subject + " gave no answer in time; check that the store can be reached";
    StoreProgram.Result result = StoreProgram.run(command, env, input, silent);
    String value = result.out().reveal().replaceFirst("\\r?\\n\\z", "");
    if (value.length() > MAX_LENGTH || value.matches("(?s).*[\\x00\\uFFFD].*")) {
      throw new Failure(subject + " must print only the secret, as at most 64 KiB of UTF-8 text");
    } else if (result.status() != 0) {
      String remedy = "; check the name and the store's token, or run it as the secrets user";
      throw new Failure(subject + " ended with status " + result.status() + remedy);
    }
    return new Secret(value);
  }
}
