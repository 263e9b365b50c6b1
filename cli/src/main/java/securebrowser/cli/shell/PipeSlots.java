package securebrowser.cli.shell;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import securebrowser.common.Futures;
import securebrowser.common.Threads;

/** A resident's directory of named pipes. A launcher that finds no slot free starts a JVM. */
record PipeSlots(Path directory, List<PipeSlot> slots) implements Closeable {
  private static final int SLOTS = 32;

  /** The directory's name is new, so that a claim on a killed resident's slot is none on ours. */
  static PipeSlots create(Path parent, String resident) throws IOException {
    String prefix = resident + ".pipes";
    try (DirectoryStream<Path> stale = Files.newDirectoryStream(parent, prefix + "*")) {
      for (Path directory : stale) {
        remove(directory);
      }
    }
    Path directory = Files.createTempDirectory(parent, prefix);
    List<PipeSlot> slots =
        IntStream.range(0, SLOTS).mapToObj(number -> PipeSlot.in(directory, number)).toList();
    List<String> command = new ArrayList<>(List.of("mkfifo", "-m", "600"));
    for (PipeSlot slot : slots) {
      Files.createFile(slot.claim()); // Until its thread is ready.
      command.addAll(List.of(slot.request().toString(), slot.answer().toString()));
    }
    if (Futures.resultOf(new ProcessBuilder(command).start().onExit()).exitValue() != 0) {
      throw new IOException("cannot make named pipes in " + directory);
    }
    return new PipeSlots(directory, slots);
  }

  void serve(PipeCommands commands, Phaser life) {
    slots.forEach(slot -> Threads.start("slot", () -> slot.serve(commands, life)));
  }

  @Override
  public void close() throws IOException {
    remove(directory);
  }

  private static void remove(Path directory) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    }
    Files.delete(directory);
  }
}
