package securebrowser.pages;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import securebrowser.common.Records;

/** The places in a page where a user's text can stand, and how a survey reports it there. */
enum Posting {
  TITLE,
  HEADING,
  PARAGRAPH,
  RED_TEXT,
  /** An issue's title, in markup that nothing marks as content. */
  LINK,
  LINK_WITH_A_SLUG,
  LINK_TO_THE_SIGN_IN,
  LINK_TO_THE_SIGN_OUT,
  LINK_ELSEWHERE,
  LINK_IN_CLOSED_DETAILS,
  SUMMARY,
  TASK,
  LABEL,
  ELEMENT_ID;

  private static final String ORIGIN = Recordings.SITE.origin().toString();
  private static final int MAX_LABEL = 200;

  /** The page with each text in each of these places, ahead of the page's own. */
  static Survey into(Survey page, List<Posting> places, List<String> texts) {
    ObjectNode signs = (ObjectNode) Records.tree(page.signs());
    List<Control> controls = new ArrayList<>(page.all());
    for (String text : texts) {
      places.forEach(place -> place.put(text, signs, controls));
    }
    return new Survey(
        page.url(),
        controls,
        String.join("\n", texts) + "\n" + page.text(),
        Records.read(signs, PageFacts.class),
        page.load(),
        page.matches(),
        page.malformed());
  }

  private void put(String text, ObjectNode signs, List<Control> controls) {
    switch (this) {
      case TITLE -> signs.put("title", text);
      case HEADING -> ((ArrayNode) signs.get("headings")).insert(0, text);
      case RED_TEXT -> ((ArrayNode) signs.get("alerts")).insert(0, text);
      case PARAGRAPH -> {}
      default ->
          controls.add(
              new Control(0, controls.size(), Records.read(control(text), ControlFacts.class)));
    }
  }

  private ObjectNode control(String text) {
    String label = text.substring(0, Math.min(text.length(), MAX_LABEL));
    String slug = URLEncoder.encode(label.replace(' ', '-'), StandardCharsets.UTF_8);
    ObjectNode link = (ObjectNode) Records.tree(ControlFacts.ofMatch(label));
    link.put("tag", "a").put("form", -1).put("shown", true).put("inContent", true);
    return switch (this) {
      case LINK -> link.put("link", ORIGIN + "/issues/9").put("inContent", false);
      case LINK_WITH_A_SLUG -> link.put("link", ORIGIN + "/t/9-" + slug);
      case LINK_TO_THE_SIGN_IN -> link.put("link", ORIGIN + "/login");
      case LINK_TO_THE_SIGN_OUT -> link.put("link", ORIGIN + "/logout");
      case LINK_ELSEWHERE -> link.put("link", "https://id.example/" + slug);
      case LINK_IN_CLOSED_DETAILS -> link.put("link", ORIGIN + "/logout").put("shown", false);
      case SUMMARY -> link.put("tag", "summary");
      case TASK -> link.put("tag", "input").put("type", "checkbox").put("disabled", true);
      case LABEL -> link.put("link", ORIGIN + "/issues?labels=" + slug);
      case ELEMENT_ID -> link.put("tag", "div").put("names", "user-content-captcha-" + slug);
      default -> throw new AssertionError(this);
    };
  }
}
