package securebrowser.pages;

import java.util.List;

/**
 * What survey.js reports of one control.
 *
 * @param text what a person or a screen reader reads on it
 * @param names what the page's code calls it
 * @param heading for a field, the last heading before it
 * @param form the number of its form within the frame; negative if it has none
 * @param ancestors the numbers of the elements from the root down to the control itself
 * @param obscured a field that is covered, or hidden from the keyboard or a screen reader
 * @param overlay in a dialog, or in something that does not scroll with the page
 * @param aside in a footer or a search box
 * @param inContent in an article, a comment, or a list that is no menu: a user may have written it
 * @param filled it holds a value, or is ticked
 * @param options the labels of a list
 * @param maxLength negative if there is no limit
 */
public record ControlFacts(
    String tag,
    String type,
    String autocomplete,
    String text,
    String names,
    String name,
    String placeholder,
    String heading,
    String link,
    int form,
    String formNames,
    List<Integer> ancestors,
    boolean shown,
    boolean obscured,
    boolean overlay,
    boolean aside,
    boolean inContent,
    boolean disabled,
    boolean readOnly,
    boolean required,
    boolean filled,
    List<String> options,
    long maxLength,
    boolean numeric) {
  // Not -1, which the controls outside any form share.
  private static final int UNKNOWN_FORM = -2;

  /** For an element of which we know only that the selector matched it. */
  public static ControlFacts ofMatch(String selector) {
    return new ControlFacts(
        "",
        "",
        "",
        selector,
        "",
        "",
        "",
        "",
        "",
        UNKNOWN_FORM,
        "",
        List.of(),
        false,
        false,
        false,
        false,
        false,
        false,
        false,
        false,
        false,
        List.of(),
        -1,
        false);
  }
}
