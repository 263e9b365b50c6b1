package securebrowser.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static securebrowser.e2e.rig.Agent.ref;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import securebrowser.config.json.Trees;
import securebrowser.e2e.rig.Agent;
import securebrowser.e2e.rig.Gallery;
import securebrowser.e2e.rig.Machine;

/**
 * The obvious call works on the controls of real libraries. The widget's own state proves it, and
 * the reply shows it.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GalleryTest {
  private static final String CODE = "if (ready) {\n    start(\"now\");\n}\ndone";
  private static final String NOT_HELD = "does not hold";

  private final Machine machine = Machine.shared();
  private Gallery gallery;
  private Agent agent;

  @BeforeAll
  void start(@TempDir Path bundles) throws IOException {
    gallery = new Gallery(bundles);
    agent = machine.agent(machine.profile("{}"));
  }

  @AfterAll
  void stop() {
    if (gallery != null) {
      gallery.close();
      agent.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"modern", "classic"})
  void monaco(String editor) {
    String field = ref(open("monaco", "old(1);"), "textbox \"" + editor + "\"");
    assertThat(fill(field, CODE)).contains("start(").doesNotContain(NOT_HELD);
    assertThat(state(editor)).isEqualTo(CODE);
    assertThat(agent.call("secure_read", "what", "text", "target", "#" + editor))
        .contains("start(\"now\");");

    assertThat(act("type", "#" + editor, "\n" + CODE)).doesNotContain(NOT_HELD);
    act("paste", "#" + editor + " >> text=done >> nth=0", " at last");
    assertThat(state(editor)).isEqualTo(CODE + "\n" + CODE + " at last");

    assertThat(fill(field, "")).doesNotContain(NOT_HELD);
    assertThat(state(editor)).isEmpty();
    assertThat(fill("#locked", "new")).contains("it holds what it held before");
  }

  @Test
  void codeMirror() {
    String field = ref(open("codemirror", "old(1);"), "textbox \"Code\"");
    assertThat(fill(field, CODE)).contains("start(").doesNotContain(NOT_HELD);
    assertThat(act("type", "#code", "\n" + CODE)).doesNotContain(NOT_HELD);
    assertThat(state("code")).isEqualTo(CODE + "\n" + CODE);
    assertThat(agent.call("secure_read", "what", "value", "target", "#code")).contains(CODE);

    String longer = "line\n".repeat(500);
    assertThat(fill(field, longer)).contains("is not known").doesNotContain(NOT_HELD);
    assertThat(state("code")).isEqualTo(longer);
  }

  @Test
  void tiptap() {
    String field = ref(open("tiptap", "with a list"), "textbox \"Story\"");
    assertThat(fill(field, "First\nSecond")).contains("First", "Second").doesNotContain(NOT_HELD);
    assertThat(act("type", field, " part")).contains("Second part").doesNotContain(NOT_HELD);
    assertThat(act("paste", field, "\nThird")).contains("Third").doesNotContain("does not show");
    assertThat(state("story")).isEqualTo("First\nSecond part\nThird");
  }

  @Test
  void dndKit_whoseDragBeginsAfterSixPixelsOrAPause() {
    String page = open("dnd-kit", "Parcel");
    assertThat(drag(ref(page, "button \"Invoice\""), "[aria-label=Done]"))
        .containsPattern("(?s)region \"Done\".*button \"Invoice\"");
    assertThat(state("Invoice")).isEqualTo("Done");
    drag(ref(page, "button \"Parcel\""), "[aria-label=Sent]");
    assertThat(state("Parcel")).isEqualTo("Sent");
  }

  @Test
  void sortable() {
    open("sortable", "Earwig");
    assertThat(drag("text=Ash", "text=Cedar")).contains("Ash");
    assertThat(state("native")).isEqualTo("Birch,Cedar,Ash,Elm");
    assertThat(drag("text=Earwig", "text=Bee")).contains("Earwig");
    assertThat(state("fallback")).isEqualTo("Ant,Earwig,Bee,Cicada");
  }

  @Test
  void agGrid() {
    open("ag-grid", "Nuenen");
    assertThat(check("role=row[name*=Grace] >> role=checkbox")).contains("[checked]");
    assertThat(state("selected")).isEqualTo("Grace");
    assertThat(submit("role=gridcell[name=London]", "Paris")).contains("Paris");
    assertThat(state("cities")).isEqualTo("Paris,Arlington,Nuenen");
    assertThat(agent.call("secure_read", "what", "table")).containsPattern("Ada.*Paris");
    fill("role=textbox[name*=Filter]", "Edsger");
    agent.call("browser_wait_for", "textGone", "Paris");
    assertThat(state("cities")).isEqualTo("Nuenen");
  }

  @Test
  void mui() {
    String page = open("mui", "Attach");
    assertThat(fill(ref(page, "textbox \"Name\""), "Zoë")).contains("Zoë");
    String size = ref(page, "combobox \"Size");
    assertThat(select(size, "Large")).contains("Large");
    assertThat(agent.error("browser_select_option", "target", size, "values", List.of("Huge")))
        .contains("no option \"Huge\"; it shows \"Small\", \"Extra large\", \"Large\"");
    assertThat(select(ref(page, "combobox \"Toppings"), "Olives", "Onions"))
        .contains("Olives, Onions");
    assertThat(select("role=combobox[name=City]", "Oslo")).contains("Oslo");
    assertThat(check("role=checkbox[name=Terms]")).contains("[checked]");
    agent.call("secure_act", "action", "uncheck", "target", "text=Alerts");
    String file = machine.dev("echo 1 >menu.txt; secure-browser put menu.txt").ok();
    assertThat(
            agent.call(
                "secure_act",
                "action",
                "set_files",
                "target",
                "text=Attach",
                "paths",
                List.of(file)))
        .contains("menu");
    assertThat(states("name", "size", "toppings", "city", "terms", "alerts"))
        .containsExactly("Zoë", "large", "olives,onions", "Oslo", "true", "false");
    assertThat(state("file")).startsWith("menu");
  }

  @Test
  void radix() {
    String page = open("radix", "More");
    assertThat(select(ref(page, "combobox \"Fruit\""), "Plum")).contains("Plum");
    for (String box : List.of("checkbox[name=Terms]", "switch[name=Alerts]", "radio[name=Paid]")) {
      assertThat(check("role=" + box)).contains("[checked]");
    }
    String day = ref(agent.click("text=More"), "combobox \"Day\"");
    // The list is shut again, and the dialog around it stays.
    agent.error("browser_select_option", "target", day, "values", List.of("Sunday"));
    assertThat(select("role=combobox[name=Day]", "Friday")).contains("Friday");
    assertThat(states("Fruit", "Terms", "Alerts", "Plan", "Day"))
        .containsExactly("plum", "true", "true", "Paid", "friday");
  }

  @Test
  void shoelace_asOneForm() {
    open("shoelace", "Paid");
    List<Map<String, String>> fields =
        List.of(
            field("#name", "textbox", "Zoë"),
            field("role=combobox[name=Size]", "combobox", "Large"),
            field("role=checkbox[name=Terms]", "checkbox", "true"),
            field("#alerts", "checkbox", "true"),
            field("role=radio[name=Paid]", "radio", "true"));
    assertThat(agent.call("browser_fill_form", "fields", fields))
        .contains("Zoë", "Large")
        .containsPattern("checkbox \"Terms\".*\\[checked]")
        .doesNotContain("does not");
    assertThat(states("name", "size", "terms", "alerts", "plan"))
        .containsExactly("Zoë", "l", "true", "true", "paid");
    assertThat(agent.call("secure_read", "what", "value", "target", "#name")).contains("Zoë");
  }

  @Test
  void flatpickr() {
    open("flatpickr", "Departure");
    assertThat(submit("#departure", "2031-05-06")).contains("2031-05-06");
    assertThat(agent.error("browser_type", "target", "#arrival", "text", "2031-03-12"))
        .contains("the field is read-only; click it")
        .doesNotContain("may have run");
    assertThat(agent.click(ref(agent.click("#arrival"), "March 12, 2031"))).contains("2031-03-12");
    assertThat(states("arrival", "departure")).containsExactly("2031-03-12", "2031-05-06");
  }

  @Test
  void imask() {
    open("imask", "Phone");
    assertThat(fill("#phone", "5551234567")).contains("(555) 123-4567", "formatted or changed");
    assertThat(state("phone")).isEqualTo("5551234567");
    assertThat(fill("#date", "01/02/2031")).contains("01/02/2031").doesNotContain(NOT_HELD);
    assertThat(state("date")).isEqualTo("01022031");
    assertThat(fill("#phone", "none")).contains(NOT_HELD);
  }

  /** Returns the snapshot, once the library has drawn that text. */
  private String open(String library, String text) {
    agent.open(gallery.page(library));
    agent.call("browser_wait_for", "text", text, "time", 30);
    return agent.call("browser_snapshot");
  }

  private String state(String name) {
    String reply = agent.evaluate("() => state['" + name + "']()");
    return Trees.parse(Agent.find(reply, "### Result\n(.*)")).asText();
  }

  private List<String> states(String... names) {
    return List.of(names).stream().map(this::state).toList();
  }

  private String fill(String target, String text) {
    return agent.call("browser_type", "target", target, "text", text);
  }

  private String submit(String target, String text) {
    return agent.call("browser_type", "target", target, "text", text, "submit", true);
  }

  private String act(String action, String target, String text) {
    return agent.call("secure_act", "action", action, "target", target, "text", text);
  }

  private String check(String target) {
    return agent.call("secure_act", "action", "check", "target", target);
  }

  private String select(String target, String... values) {
    String reply = agent.call("browser_select_option", "target", target, "values", List.of(values));
    assertThat(reply).doesNotContain("does not show");
    return reply;
  }

  private String drag(String start, String end) {
    return agent.call("browser_drag", "startTarget", start, "endTarget", end);
  }

  private static Map<String, String> field(String target, String type, String value) {
    return Map.of("target", target, "name", target, "type", type, "value", value);
  }
}
