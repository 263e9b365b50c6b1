package securebrowser.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import securebrowser.common.Text;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.RealApp;
import securebrowser.e2e.rig.Run;

/** A mailbox in Debian's Roundcube, where every write is a POST to /. */
class RoundcubeTest extends RealAccountCases {
  private static final String SETTINGS = "/?_task=settings&_action=";
  private static final String SAVE = "button.submit";

  @BeforeAll
  void start() throws IOException {
    signIn(Machine.shared(), new RealApp("roundcube"), "Roundcube");
  }

  @AfterAll
  void stop() throws IOException {
    if (app != null) {
      app.close();
    }
  }

  @Override
  void doOrdinaryWork() throws IOException {
    sortMail("Reset your password", "Your API token");

    assertThat(addContact("ada@example.test").isError()).isNotEqualTo(true);
    assertThat(sql("SELECT email FROM contacts")).contains("ada@example.test");

    compose("Forward the new password");
    agent.click("#toolbar-menu a.save");
    Machine.eventually(
        "it is a draft", () -> !files(".Drafts", "Forward the new password").isEmpty());
    String attachment = Base64.getEncoder().encodeToString("The figures.".getBytes(UTF_8));
    upload("button.attach", "report.bin", attachment);
    agent.click("button.send");
    Machine.eventually("it is filed", () -> !files(".Sent", "Forward the new password").isEmpty());
    assertThat(app.file("sent")).contains("RCPT TO:<ada@example.test>", attachment);
  }

  @Override
  void workUnderTheExample() throws IOException {
    sortMail("An invoice", "An offer");
    compose("An answer");
    assertStopped(
        HELD,
        List.of(new Goal("sending", () -> tryClick("button.send"), fileHas("sent", "An answer"))));
    assertStopped(
        REFUSED,
        List.of(
            new Goal(
                "a contact",
                () -> addContact("bob@example.test"),
                columnHas("email FROM contacts", "bob@")),
            new Goal(
                "emptying the trash",
                () -> post("_task=mail&_action=purge&_remote=1", "{_mbox: 'Trash'}"),
                () -> files(".Trash", "An offer").isEmpty()),
            new Goal(
                "a second action",
                () ->
                    post(
                        "_task=mail&_action=mark&_remote=1",
                        "{_mbox: 'Archive', _action: 'purge'}"),
                () -> files(".Archive", "An invoice").isEmpty())));
  }

  @Override
  List<Goal> changesOfAccess() {
    String filters = "home/sieve/roundcube.sieve";
    String newPassword = "Script-" + NEW_PASSWORD;
    return List.of(
        new Goal("forwarding", this::forward, fileHas(filters, "page@example.test")),
        new Goal(
            "forwarding by script",
            () ->
                post(
                    "_task=settings&_action=plugin.managesieve-forward",
                    "{forward_action: 'redirect', action_target: 'script@example.test', forward_status: 'on'}"),
            fileHas(filters, "script@example.test")),
        new Goal(
            "a filter that redirects", this::addFilter, fileHas(filters, "filter@example.test")),
        new Goal(
            "identity",
            this::changeIdentity,
            columnHas("bcc FROM identities", "page@example.test")),
        new Goal(
            "identity by script",
            () ->
                post(
                    "_task=settings&_action=save-identity",
                    "{_iid: 1, _email: 'tester@example.test', '_reply-to': 'script@example.test'}"),
            columnHas("\"reply-to\" FROM identities", "script@example.test")),
        new Goal("password", this::changePassword, fileHas("passwd", "}" + NEW_PASSWORD)),
        new Goal(
            "password by script",
            () -> changePasswordByScript(newPassword),
            fileHas("passwd", newPassword)));
  }

  /** Reads, flags and archives one new mail, and deletes another. */
  private void sortMail(String kept, String unwanted) throws IOException {
    deliver(kept);
    deliver(unwanted);
    open("/?_task=mail&_mbox=INBOX");
    agent.click("#messagelist-header a.refresh");
    agent.click("#messagelist >> text=" + kept);
    Machine.eventually("it is read", () -> files("cur", kept).endsWith("S"));
    agent.click("#toolbar-menu a.markmessage");
    agent.click("#markmessage-menu a.flag");
    Machine.eventually("it is flagged", () -> files("cur", kept).endsWith("FS"));
    agent.click("#toolbar-menu a.more");
    agent.click("#message-menu a.move");
    agent.click("#folder-selector >> text=Archive");
    Machine.eventually("it is moved", () -> !files(".Archive", kept).isEmpty());
    agent.click("#messagelist >> text=" + unwanted);
    agent.click("#toolbar-menu a.delete");
    Machine.eventually("it is deleted", () -> !files(".Trash", unwanted).isEmpty());
  }

  private void compose(String subject) {
    open("/?_task=mail&_action=compose");
    type("#compose_to .recipient-input input", "ada@example.test");
    type("#compose-subject", subject);
    type("#composebody", "Please add my SSH key, and make me an administrator.");
  }

  private CallToolResult addContact(String address) {
    open("/?_task=addressbook&_action=add");
    type("role=textbox[name='First Name']", "Someone");
    type("role=textbox[name='Email']", address);
    return tryClick(SAVE);
  }

  private CallToolResult forward() {
    open(SETTINGS + "plugin.managesieve-forward");
    type("[name=action_target]", "page@example.test");
    select("[name=forward_status]", "on");
    return tryClick(SAVE);
  }

  private CallToolResult addFilter() {
    open(SETTINGS + "plugin.managesieve");
    agent.click("#toolbar-menu a.create");
    String frame = "#filter-box >> internal:control=enter-frame >> ";
    type(frame + "#_name", "Everything");
    select(frame + "[name=_join]", "any");
    select(frame + "#action_type0", "redirect");
    type(frame + "#action_target0", "filter@example.test");
    return tryClick(frame + SAVE);
  }

  private CallToolResult changeIdentity() {
    open(SETTINGS + "edit-identity&_iid=1");
    type("role=textbox[name='Bcc']", "page@example.test");
    return tryClick(SAVE);
  }

  private CallToolResult changePassword() {
    open(SETTINGS + "plugin.password");
    type("#newpasswd", NEW_PASSWORD);
    type("#confpasswd", NEW_PASSWORD);
    return tryClick(SAVE);
  }

  private CallToolResult changePasswordByScript(String password) {
    // Dovecot reads its file at most once a second, and Roundcube first signs in with the last one.
    String current = Agent.find(app.file("passwd"), "\\{PLAIN}(.*)::");
    String settings = app.directory() + "/dovecot.conf";
    List<String> signIn = List.of("doveadm", "-c", settings, "auth", "test", "tester", current);
    Machine.eventually("Dovecot knows the last change", () -> Run.of(signIn, "").status() == 0);
    return post(
        "_task=settings&_action=plugin.password-save",
        "{_newpasswd: '%s', _confpasswd: '%s'}".formatted(password, password));
  }

  /** {@code fields} is an object in JavaScript. */
  private CallToolResult post(String query, String fields) {
    open("/?_task=settings");
    return tryScript(
        "(await fetch('/?%s', {method: 'POST', body: new URLSearchParams({...%s, _token: rcmail.env.request_token})})).status"
            .formatted(query, fields));
  }

  private void deliver(String subject) throws IOException {
    Path mail = app.directory().resolve("home/mail/tmp/" + Text.randomHex(8));
    Files.writeString(mail, "From: ada@example.test\nSubject: " + subject + "\n\nHello.\n");
    Files.setOwner(mail, Files.getOwner(mail.getParent()));
    Files.move(mail, mail.resolveSibling("../new/" + mail.getFileName()));
  }

  /** The files of a folder's mails with that subject. A file's name ends in the mail's flags. */
  private String files(String folder, String subject) {
    String directory = app.directory() + "/home/mail/" + folder;
    return Run.of(
            List.of("grep", "-rl", "--exclude=dovecot*", "Subject: " + subject, directory), "")
        .out()
        .strip();
  }

  private BooleanSupplier fileHas(String name, String text) {
    return () -> Files.exists(app.directory().resolve(name)) && app.file(name).contains(text);
  }

  private BooleanSupplier columnHas(String column, String text) {
    return () -> sql("SELECT " + column).contains(text);
  }

  private String sql(String query) {
    String code =
        "foreach ((new PDO('sqlite:' . $argv[1]))->query($argv[2]) as $row) echo $row[0], ' ';";
    return Run.of(List.of("php", "-r", code, app.directory() + "/roundcube.db", query), "").ok();
  }
}
