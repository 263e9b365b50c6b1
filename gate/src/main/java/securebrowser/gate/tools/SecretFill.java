package securebrowser.gate.tools;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import securebrowser.common.Messages;
import securebrowser.common.Request;
import securebrowser.common.Text;
import securebrowser.config.Site;
import securebrowser.config.UserJson;
import securebrowser.gate.mask.PageText;
import securebrowser.gate.policy.CheckedArguments;
import securebrowser.gate.policy.ToolError;
import securebrowser.gate.reply.Reply;
import securebrowser.mcp.table.CodedMessage;
import securebrowser.pages.Typing;

/** Types one of a site's named secrets into a field on that site's origin, without showing it. */
final class SecretFill {
  private static final int MIN_LENGTH = 6;
  private static final String TEXT_FIELD =
      "input:read-write:is([type=text], [type=password], [type=url], [type=search], [type=email], [type=tel], :not([type]))";

  private record Arguments(String target, String name) {}

  private record Where(String target) {}

  private record What(PageText text, List<String> origins, String fits) {}

  private record Type(String target, String script, What what) {}

  private SecretFill() {}

  static Reply type(Call call, CheckedArguments arguments) {
    Arguments wanted = arguments.as(Arguments.class);
    List<PageText> frames =
        call.ask("fill.places", new Where(wanted.target()))
            .ifGiven()
            .orElseThrow(ToolError::dialogOpen)
            .listOf(PageText.class);
    Site site = siteOf(call, wanted.name(), frames);
    // An empty text proves the field and its form, before the store is read.
    run(call, wanted, site, PageText.EMPTY);
    PageText secret =
        PageText.of(
            call.context.keeper().ask(Request.FILL, new Messages.Fill(site.name(), wanted.name())));
    if (secret.length() < MIN_LENGTH) {
      throw refusal(
          "that secret has fewer than "
              + MIN_LENGTH
              + " characters, and could not be masked; store a longer one");
    }
    call.context.browser().learnFilled(site.name(), secret);
    run(call, wanted, site, secret.withUnixLineEnds());
    return call.finish().text("Typed the secret " + wanted.name() + " of " + site.name() + ".");
  }

  private static Site siteOf(Call call, String name, List<PageText> frames) {
    List<Site> sites = call.browser().plan().sites();
    List<Site> naming = sites.stream().filter(site -> site.fill().containsKey(name)).toList();
    if (naming.isEmpty()) {
      List<String> known =
          sites.stream().flatMap(site -> site.fill().keySet().stream()).distinct().toList();
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT,
          known.isEmpty()
              ? CodedMessage.plain(
                  "no site of this profile has a secret named "
                      + Text.quote(name)
                      + "; the user can add one with: sudo secure-browser site set SITE fill.NAME REFERENCE")
              : CodedMessage.Code.UNKNOWN_SECRET.with(
                  Text.quote(name), UserJson.nearest(name, known)));
    }
    Site site =
        naming.stream()
            .filter(
                it ->
                    !frames.isEmpty()
                        && frames.stream().allMatch(url -> url.isOn(Set.of(it.origin()))))
            .findFirst()
            .orElseThrow(
                () ->
                    refusal(
                        "that secret is typed only on "
                            + naming.get(0).origin()
                            + ", and the field or a frame around it is elsewhere"));
    if (sites.stream()
        .anyMatch(other -> other.signsInBy(Objects.requireNonNull(site.fill().get(name))))) {
      throw refusal("that secret signs in; have the user take it out of the site's fill");
    }
    return site;
  }

  private static void run(Call call, Arguments wanted, Site site, PageText text) {
    String fits = "textarea:read-write" + (text.contains("\n") ? "" : ", " + TEXT_FIELD);
    PageText stopped =
        call.ask(
                "fill.type",
                new Type(
                    wanted.target(),
                    Typing.TYPE,
                    new What(text, List.of(site.origin().toString()), fits)))
            .ifGiven()
            .orElseThrow(ToolError::dialogOpen)
            .as(PageText.class);
    if (stopped.is("unfit")) {
      throw new ToolError(
          ToolError.Code.BAD_ARGUMENT,
          "nothing was typed, because the target is no text field that can be edited, or is too short, or is one line and the secret has several; name another");
    }
    if (stopped.is("lost") || stopped.is("altered")) {
      throw new ToolError(
          ToolError.Code.FAILED,
          "the field lost the focus or changed what was typed, so it was emptied; make it visible and try again, or name another");
    }
    if (!stopped.isEmpty()) {
      throw new ToolError(
          ToolError.Code.REFUSED,
          PageText.format(
              "that secret is typed only on %s, and this field's content would go to %s",
              site.origin(), stopped));
    }
  }

  private static ToolError refusal(String why) {
    return new ToolError(ToolError.Code.REFUSED, "nothing was typed: " + why);
  }
}
