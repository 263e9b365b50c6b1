package securebrowser.keeper;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import securebrowser.common.Failure;
import securebrowser.common.SafeFiles;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.UserText;

/** The built-in store and the tokens: a private file each, in the secrets user's home. */
record SecretFiles(Install install) {
  void set(String ref, Secret secret) throws IOException {
    write(file(new SecretRef(ref)), secret.reveal());
  }

  void setToken(String store, Secret token) throws IOException {
    if (store.equals("op") && !token.reveal().strip().matches("\\p{Graph}+")) {
      throw new Failure("a service-account token is one line with no spaces; copy it again");
    }
    write(install.token(store), token.reveal().strip());
  }

  Secret read(SecretRef ref) {
    if (!Files.exists(file(ref))) {
      String command = "sudo secure-browser secret set " + ref.path();
      throw new Failure("no secret at '" + ref + "'; store it with: " + command);
    }
    return new Secret(SafeFiles.orFail("read " + ref, () -> Files.readString(file(ref))));
  }

  Secret token(String store) throws IOException {
    Path file = install.token(store);
    String text = Files.exists(file) ? UserText.decode(Files.readAllBytes(file)).strip() : "";
    if (text.isEmpty()) {
      String other = "the store has no token; run: sudo secure-browser token set " + store;
      throw new Failure(store.equals("op") ? "1Password service-account token missing" : other);
    }
    return new Secret(text);
  }

  // A new secret may be the cure for whatever failed.
  private void write(Path file, String text) throws IOException {
    SafeFiles.privateDirectory(Objects.requireNonNull(file.getParent()));
    SafeFiles.replace(file, text.getBytes(UTF_8), SafeFiles.PRIVATE);
    Backoff.reset(install, Optional.empty());
  }

  private Path file(SecretRef ref) {
    return install.home().resolve(".local-secrets/" + ref.path());
  }
}
