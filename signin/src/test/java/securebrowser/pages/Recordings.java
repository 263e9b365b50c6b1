package securebrowser.pages;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import securebrowser.config.Resources;
import securebrowser.config.Site;
import securebrowser.signin.Cases;

/** The format of the recorded surveys: a control to a line, and no false, zero or empty value. */
public final class Recordings {
  public static final Site SITE =
      Cases.site("'origin': 'https://app.example', 'login_origins': ['https://id.example']");

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_DEFAULT, JsonInclude.Include.ALWAYS))
          .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY))
          .withConfigOverride(
              ControlFacts.class,
              rule -> rule.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL)))
          .withConfigOverride(
              PageFacts.class,
              rule -> rule.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL)))
          .withConfigOverride(
              Load.class, rule -> rule.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL)))
          .build();

  private Recordings() {}

  public static String text(Survey survey) throws JsonProcessingException {
    return MAPPER.writeValueAsString(survey).replaceAll("(?<=[\\[,])(?=\\{\")|(?<=}],)", "\n")
        + "\n";
  }

  /**
   * {@code load} is a status, which "diverted" may follow, or "unauthorized" for a call that got a
   * 401.
   */
  public static Survey read(String name, String load) {
    Survey page = read(name);
    Load other =
        new Load(
            Integer.parseInt(load.substring(0, 3)),
            "",
            "",
            load.endsWith("unauthorized") ? 401 : 0,
            load.endsWith("diverted"));
    return new Survey(
        page.url(), page.all(), page.text(), page.signs(), other, page.matches(), page.malformed());
  }

  public static Survey read(String name) {
    try {
      return MAPPER.readValue(
          Resources.text(Recordings.class, "recorded/" + name + ".json"), Survey.class);
    } catch (JsonProcessingException e) {
      throw new AssertionError(name, e);
    }
  }
}
