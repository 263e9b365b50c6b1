package securebrowser.keeper.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import securebrowser.common.Failure;
import securebrowser.common.Secret;
import securebrowser.common.SecretRef;
import securebrowser.common.config.Layout;
import securebrowser.common.os.SafeFiles;

/** The built-in store: one private file a secret, holding exactly its text. */
public record LocalStore(Layout layout) implements SecretStore {
  @Override
  public Secret read(SecretRef ref) {
    if (!Files.exists(file(ref))) {
      throw new Failure(
          "no secret at '%s'; store it with: sudo secure-browser secret set %s"
              .formatted(ref, ref.path()));
    }
    return new Secret(SafeFiles.orFail("read " + ref, () -> Files.readString(file(ref))));
  }

  public void set(SecretRef ref, Secret secret) throws IOException {
    SafeFiles.privateDirectory(directory());
    SafeFiles.replace(file(ref), secret.reveal().getBytes(UTF_8), SafeFiles.PRIVATE);
  }

  public boolean remove(SecretRef ref) throws IOException {
    return Files.deleteIfExists(file(ref));
  }

  public List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(SafeFiles.privateDirectory(directory()))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.startsWith("."))
          .sorted()
          .toList();
    }
  }

  private Path file(SecretRef ref) {
    return directory().resolve(ref.path());
  }

  private Path directory() {
    return layout.agentHome().resolve(".local-secrets");
  }
}
