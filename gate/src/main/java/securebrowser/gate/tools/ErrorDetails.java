package securebrowser.gate.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import securebrowser.common.Text;
import securebrowser.config.json.Trees;
import securebrowser.gate.browser.Driver;
import securebrowser.gate.browser.DriverErrors;
import securebrowser.gate.mask.Masker;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.ToolError;

/**
 * Adds to an error what the next call needs: the field, the refs in question, or why a host was not
 * reached.
 */
final class ErrorDetails {
  private static final int MAX_NAME = 80;

  /** As page/culprits.js describes it. */
  private record Element(String role, PageText name, Optional<String> ref, boolean visible) {}

  private record Culprits(List<Element> matches, List<Element> cover) {}

  private ErrorDetails() {}

  /** Whether {@link #explain} wants a snapshot taken first, for its refs. */
  static boolean needRefs(ToolError error) {
    return error.code() == ToolError.Code.AMBIGUOUS
        || (error.code() == ToolError.Code.TIMEOUT && error.text().contains(DriverErrors.COVERED));
  }

  static ToolError explain(ToolError error, Call call, ObjectNode arguments, Masker masker) {
    String words = masker.text(error.text());
    if (error.code() == ToolError.Code.NAVIGATION && words.contains("ERR_CONNECTION_FAILED")) {
      words = unreached(call, masker).orElse(words);
    }
    if (error.field().isPresent()) {
      int index = error.field().get();
      JsonNode fields = arguments.path("fields");
      words =
          "field %d of %d, %s: %s\n%s"
              .formatted(
                  index + 1,
                  fields.size(),
                  Text.quote(fields.path(index).path("name").asText()),
                  words,
                  index == 0
                      ? "No field was filled."
                      : (index == 1
                              ? "The first field was filled"
                              : "The first " + index + " fields were filled")
                          + ", and no later one.");
    }
    if (needRefs(error) && call.seen().nodes().isPresent()) {
      Culprits culprits =
          call.browser()
              .peek("culprits", Driver.NOTHING)
              .map(answer -> answer.as(Culprits.class))
              .orElse(new Culprits(List.of(), List.of()));
      for (int i = 0; i < culprits.matches().size(); i++) {
        words += "\n- nth=" + i + ": " + describe(culprits.matches().get(i), masker);
      }
      for (int i = 0; i < culprits.cover().size(); i++) {
        words +=
            (i == 0 ? "\nThis lies over it:\n- " : "\n  - ")
                + describe(culprits.cover().get(i), masker);
      }
    }
    return error.coded().isPresent() ? error : new ToolError(error.code(), PageText.of(words));
  }

  private static Optional<String> unreached(Call call, Masker masker) {
    return call.seen().events().stream()
        .filter(event -> event.kind().equals("failed"))
        .flatMap(
            event ->
                call
                    .browser()
                    .whyUnreached(event.url())
                    .map(
                        why ->
                            masker.text(
                                PageText.format(
                                    "the page did not load: %s at %s; check the address, and that the server is running",
                                    why, event.url().origin().orElse(PageText.EMPTY))))
                    .stream())
        .reduce((earlier, later) -> later);
  }

  private static String describe(Element element, Masker masker) {
    String name = Text.oneLine(masker.text(element.name()), MAX_NAME);
    return Text.oneLine(element.role(), 40)
        + (name.isEmpty() ? "" : " " + Trees.quote(name))
        + element
            .ref()
            .map(ref -> " [ref=" + Text.oneLine(ref, 20) + "]")
            .orElse(element.visible() ? "" : " (hidden)");
  }
}
