package securebrowser.e2e.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.Wire;

/**
 * One agent of the soak. It opens a desk and orders, and holds each reply against the shop's books.
 */
final class Shopper implements AutoCloseable {
  private static final String ENDED = "the server has ended";
  private static final String UNSEEN = "The action was done, but";
  private static final String LOST = "the gate ended during the call";
  private static final Pattern DOUBT = Pattern.compile("may have run|" + UNSEEN + "|" + ENDED);

  private record Said(boolean failed, String text) {}

  final List<String> wrong = new CopyOnWriteArrayList<>();
  int calls;
  int errors;
  int secondReplies;
  private final String name;
  private final List<String> command;
  private final List<Shop> shops;
  private final IntSupplier disturbances;
  private final List<Runnable> lateChecks = new ArrayList<>();
  private Wire wire;
  private int calmSince;

  /** {@code disturbances} grows as one begins and as it ends, and so is odd during one. */
  Shopper(int number, Machine machine, String profile, List<Shop> shops, IntSupplier disturbances) {
    this.name = "agent" + number;
    this.command = machine.asDev(Machine.GATE + " --profile " + profile + "; echo " + ENDED);
    this.shops = shops;
    this.disturbances = disturbances;
    this.wire = new Wire(command);
  }

  void work(Random random, long end) {
    for (int round = 0; System.nanoTime() < end; round++) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(random.nextInt(3000, 9000)));
      Shop shop = shops.get(random.nextInt(shops.size()));
      String ticket = name + "-" + round + "x";
      if (open(shop, ticket)) {
        order(shop, ticket);
      }
    }
    lateChecks.forEach(Runnable::run);
  }

  private boolean open(Shop shop, String ticket) {
    Shop.Standing before = shop.standing;
    Said said =
        call("browser_navigate", "{'url': '" + shop.app.origin() + "/desk?ticket=" + ticket + "'}");
    if (said.failed()) {
      return false;
    }
    boolean desk = said.text().contains("Desk for " + ticket);
    require(
        (desk ? shop.shown : shop.turnedAway).contains(ticket), "a page that was not served", said);
    if (shop.standing == before) {
      require(desk || !before.signedIn, "signed out after a login", said);
      require(!desk || !before.signedOut, "signed in after a logout", said);
    }
    return desk;
  }

  private void order(Shop shop, String ticket) {
    Said said = call("browser_click", "{'target': '#order'}");
    boolean done = !said.failed() || said.text().contains(UNSEEN);
    require(!done || shop.orders.containsKey(ticket), "success, but no order", said);
    // An order can arrive after the reply that denied it.
    lateChecks.add(
        () -> {
          int orders = shop.orders.getOrDefault(ticket, 0);
          require(orders <= 1, "an order was repeated", said);
          require(
              orders == 0 || !said.failed() || DOUBT.matcher(said.text()).find(),
              "a plain failure, but an order",
              said);
        });
  }

  private Said call(String tool, String arguments) {
    int before = disturbances.getAsInt();
    Said said = ask(tool, arguments);
    if (said.failed()) {
      errors++;
      require(
          calmSince % 2 == 1 || calmSince != disturbances.getAsInt(),
          "an error with no cause",
          said);
    }
    // So one disturbance may cost only one call that begins after it.
    calmSince = before;
    require(!said.text().equals(ENDED), "its client had to restart", said);
    require(
        !said.text().replace(name + "-", "").matches("(?s).*agent\\d+-.*"),
        "another agent's page",
        said);
    require(shops.stream().noneMatch(shop -> shop.isSecretIn(said.text())), "a secret", said);
    return said;
  }

  private Said ask(String tool, String arguments) {
    String line;
    try {
      wire.start(++calls, tool, arguments);
      line = nextReply();
      if (isSecondReply(line)) {
        secondReplies++;
        line = nextReply();
      }
    } catch (UncheckedIOException closed) {
      line = ENDED;
    }
    if (line.equals(ENDED)) {
      wire.close();
      wire = new Wire(command);
      return new Said(true, ENDED);
    }
    JsonNode reply = Trees.parse(line);
    boolean failed =
        reply.has("error") || reply.at("/result/isError").asBoolean() || line.contains(UNSEEN);
    Said said = new Said(failed, line);
    require(reply.path("id").asInt() == calls, "the reply to another call", said);
    return said;
  }

  /** A gate that dies just after a reply has not yet noted it. A client drops the next gate's. */
  private boolean isSecondReply(String line) {
    return line.contains(LOST) && Trees.parse(line).path("id").asInt() == calls - 1;
  }

  private String nextReply() {
    String line = wire.line();
    return line.startsWith("{") || line.equals(ENDED) ? line : nextReply();
  }

  private void require(boolean holds, String otherwise, Said said) {
    if (!holds) {
      wrong.add(name + ", " + otherwise + ": " + said.text());
    }
  }

  @Override
  public void close() {
    wire.close();
  }
}
