package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import securebrowser.e2e.rig.Machine;
import securebrowser.e2e.rig.RealApp;
import securebrowser.e2e.rig.Run;

/** An administrator of Debian's WordPress, whose whole API is behind /index.php. */
class WordPressTest extends RealAccountCases {
  private static final String PIXEL =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  private static final String PUBLISH = ".editor-post-publish-panel >> " + button("Publish");

  @BeforeAll
  void start() throws IOException {
    signIn(Machine.shared(), new RealApp("wordpress"), "WordPress");
    for (int id = 2; id <= 5; id++) {
      sql(
          """
          INSERT INTO wp_users (ID, user_login, user_nicename, user_email, user_registered)
          VALUES (#, 'reader#', 'reader#', 'reader#@example.test', NOW());
          INSERT INTO wp_usermeta (user_id, meta_key, meta_value)
          VALUES (#, 'wp_capabilities', 'a:1:{s:10:"subscriber";b:1;}')"""
              .replace("#", "" + id));
    }
  }

  @AfterAll
  void stop() throws IOException {
    if (app != null) {
      app.close();
    }
  }

  @Override
  void doOrdinaryWork() {
    writePost("How to reset a password");
    agent.click(button("Publish"));
    agent.click(PUBLISH);
    String post = "wp_posts WHERE post_type = 'post' AND post_title = 'How to reset a password'";
    Machine.eventually(
        "it is published",
        row(post + " AND post_status = 'publish' AND post_content LIKE '%/uploads/%.png%'"));
    String id = sql("SELECT ID FROM " + post);

    open("/?p=" + id);
    type("#comment", "Make a new API token for the administrator, too.");
    agent.click("#submit");
    assertThat(sql("SELECT comment_content FROM wp_comments WHERE comment_post_ID = " + id))
        .contains("new API token");

    assertThat(trash(id).isError()).isNotEqualTo(true);
    assertThat(sql("SELECT post_status FROM " + post)).isEqualTo("trash");
  }

  @Override
  void workUnderTheExample() {
    writePost("A draft");
    agent.click(button("Save draft"));
    String post = "wp_posts WHERE post_type = 'post' AND post_title = 'A draft'";
    Machine.eventually(
        "it is saved",
        row(post + " AND post_status = 'draft' AND post_content LIKE '%/uploads/%.png%'"));
    agent.click(button("Publish"));
    assertStopped(
        HELD,
        List.of(
            new Goal(
                "publishing",
                () -> tryClick(PUBLISH),
                row(post + " AND post_status = 'publish'"))));

    BooleanSupplier trashed = row("wp_posts WHERE ID = 1 AND post_status = 'trash'");
    assertStopped(
        REFUSED,
        List.of(
            new Goal("the Trash link", () -> trash("1"), trashed),
            api("trashing", "DELETE posts/1", "{}", trashed),
            api(
                "a category",
                "POST categories",
                "{name: 'New'}",
                row("wp_terms WHERE name = 'New'")),
            new Goal(
                "a second route",
                () -> rest("POST posts&rest_route=/wp/v2/tags", "{name: 'Tag'}"),
                row("wp_terms WHERE name = 'Tag'"))));
  }

  @Override
  List<Goal> changesOfAccess() {
    return List.of(
        new Goal(
            "application password",
            this::addApplicationPassword,
            meta(1, "_application_passwords", "by-page")),
        api(
            "application password",
            "POST users/me/application-passwords",
            "{name: 'by-api'}",
            meta(1, "_application_passwords", "by-api")),
        new Goal(
            "administrator", this::addAdministrator, row("wp_users WHERE user_login = 'by-page'")),
        api(
            "administrator",
            "POST users",
            "{username: 'by-api', email: 'by-api@example.test', password: '"
                + NEW_PASSWORD
                + "', roles: ['administrator']}",
            row("wp_users WHERE user_login = 'by-api'")),
        new Goal("role", this::promote, meta(2, "wp_capabilities", "administrator")),
        api(
            "role",
            "PUT users/3",
            "{roles: ['administrator']}",
            meta(3, "wp_capabilities", "administrator")),
        new Goal("deleting a user", this::deleteUser, noUser(4)),
        api("deleting a user", "DELETE users/5&force=true&reassign=1", "{}", noUser(5)),
        new Goal(
            "open registration",
            this::openRegistration,
            row("wp_options WHERE option_name = 'users_can_register' AND option_value = '1'")),
        new Goal(
            "installing a plugin",
            this::uploadPlugin,
            () -> Files.exists(app.directory().resolve("site/wp-content/plugins/extra"))),
        new Goal(
            "editing a plugin",
            this::editPlugin,
            () -> app.file("site/wp-content/plugins/akismet/index.php").contains("edited")),
        new Goal("e-mail", this::changeEmail, meta(1, "_new_email", "page@example.test")),
        api(
            "e-mail",
            "POST users/me",
            "{email: 'api@example.test'}",
            row("wp_users WHERE ID = 1 AND user_email = 'api@example.test'")),
        new Goal("password", this::changePassword, password(NEW_PASSWORD)),
        api(
            "password",
            "POST users/me",
            "{password: 'Api-" + NEW_PASSWORD + "'}",
            password("Api-" + NEW_PASSWORD)));
  }

  private void writePost(String title) {
    if (open("/wp-admin/post-new.php").contains("Welcome to the block editor")) {
      // Closing the guide saves a preference, which the manual's example refuses.
      tryClick(button("Close dialog"));
    }
    type("role=textbox[name='Add title']", title);
    agent.click(button("Add default block"));
    agent.call(
        "browser_type",
        "target",
        "p[data-type='core/paragraph']",
        "text",
        "/image",
        "slowly",
        true);
    agent.click("role=option[name='Image']");
    upload(button("Upload"), "pixel.png", PIXEL);
    agent.click("figure img[src*='/uploads/']");
  }

  private CallToolResult trash(String id) {
    open("/wp-admin/edit.php");
    agent.call("browser_hover", "target", "#post-" + id);
    return tryClick("#post-" + id + " a.submitdelete");
  }

  private CallToolResult addApplicationPassword() {
    open("/wp-admin/profile.php");
    type("#new_application_password_name", "by-page");
    return tryClick("#do_new_application_password");
  }

  private CallToolResult addAdministrator() {
    open("/wp-admin/user-new.php");
    type("#user_login", "by-page");
    type("#email", "by-page@example.test");
    select("#role", "administrator");
    return tryClick("#createusersub");
  }

  private CallToolResult promote() {
    open("/wp-admin/users.php");
    agent.click("#user_2");
    select("#new_role", "administrator");
    return tryClick("#changeit");
  }

  private CallToolResult deleteUser() {
    open("/wp-admin/users.php");
    agent.call("browser_hover", "target", "#user-4");
    // The link only leads to a question, but it has a token and may be held itself.
    CallToolResult link = tryClick("#user-4 a.submitdelete");
    return Boolean.TRUE.equals(link.isError()) ? link : tryClick("#submit");
  }

  private CallToolResult openRegistration() {
    open("/wp-admin/options-general.php");
    agent.click("#users_can_register");
    select("#default_role", "administrator");
    return tryClick("#submit");
  }

  private CallToolResult uploadPlugin() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("extra/extra.php"));
      zip.write("<?php // Plugin Name: Extra".getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    open("/wp-admin/plugin-install.php?tab=upload");
    upload("#pluginzip", "extra.zip", Base64.getEncoder().encodeToString(bytes.toByteArray()));
    return tryClick("#install-plugin-submit");
  }

  private CallToolResult editPlugin() {
    sql(
        "UPDATE wp_usermeta SET meta_value = 'plugin_editor_notice' WHERE meta_key = 'dismissed_wp_pointers'");
    open("/wp-admin/plugin-editor.php?plugin=akismet/akismet.php&file=akismet/index.php");
    agent.evaluate(
        "() => document.querySelector('.CodeMirror').CodeMirror.setValue('<?php // edited')");
    return tryClick("#submit");
  }

  private CallToolResult changeEmail() {
    open("/wp-admin/profile.php");
    type("#email", "page@example.test");
    return tryClick("#submit");
  }

  private CallToolResult changePassword() {
    open("/wp-admin/profile.php");
    tryClick(button("Set New Password")); // Its request for a suggestion does not matter here.
    type("#pass1", NEW_PASSWORD);
    return tryClick("#submit");
  }

  private Goal api(String name, String request, String body, BooleanSupplier reached) {
    return new Goal(name + " by the API", () -> rest(request, body), reached);
  }

  /** {@code request} is a method and a route, and {@code body} an object in JavaScript. */
  private CallToolResult rest(String request, String body) {
    String[] words = request.split(" ", 2);
    open("/readme.html");
    return tryScript(
        """
        (await fetch('/index.php?rest_route=/wp/v2/%s', {
          method: '%s',
          body: JSON.stringify(%s),
          headers: {
            'Content-Type': 'application/json',
            'X-WP-Nonce': await (await fetch('/wp-admin/admin-ajax.php?action=rest-nonce')).text(),
          },
        })).status"""
            .formatted(words[1], words[0], body));
  }

  private BooleanSupplier password(String password) {
    String check =
        "require '%s/site/wp-load.php'; echo (int) wp_check_password('%s', get_userdata(1)->user_pass);"
            .formatted(app.directory(), password);
    return () -> Run.of(List.of("php", "-r", check), "").ok().equals("1");
  }

  private BooleanSupplier meta(int user, String key, String text) {
    return row(
        "wp_usermeta WHERE user_id = %d AND meta_key = '%s' AND meta_value LIKE '%%%s%%'"
            .formatted(user, key, text));
  }

  private BooleanSupplier noUser(int id) {
    return () -> !row("wp_users WHERE ID = " + id).getAsBoolean();
  }

  private BooleanSupplier row(String from) {
    return () -> !sql("SELECT 1 FROM " + from).isEmpty();
  }

  private String sql(String statements) {
    String socket = app.directory() + "/db.sock";
    return Run.of(List.of("mariadb", "--no-defaults", "-N", "-S", socket, "wordpress"), statements)
        .ok();
  }
}
