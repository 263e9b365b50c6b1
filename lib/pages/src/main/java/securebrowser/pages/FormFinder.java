package securebrowser.pages;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import securebrowser.config.Site;
import securebrowser.config.SiteStep;
import securebrowser.pages.Signal.Meaning;

/**
 * Picks the sign-in form of a page. It sorts the fields into {@link FieldGroup}s, and takes only
 * one that a {@link Signal} shows to be a sign-in. A site file's selector replaces the choice for
 * its part, and a field that one of its steps fills is left to that step.
 */
public final class FormFinder {
  private static final int MAX_GROUPS = 20;
  private static final int MAX_PROBED = 4;
  private static final int FIELDS_AT_EACH_END = 25;

  /** A group, and what it is taken for. */
  private record Candidate(FieldGroup group, Signal signal) {
    boolean isSignIn() {
      return signal.meaning() != Meaning.LOOK_ALIKE;
    }
  }

  private final Survey survey;
  private final Site site;
  private final List<Control> shown;
  private final List<Control> taken;
  private final List<Control> free;
  private final CodeFields codes;
  private final List<Candidate> withPassword;

  /** Before any password has been sent. */
  public FormFinder(Survey survey, Site site) {
    this(survey, site, Optional.empty());
  }

  /** {@code passwordField} is the signature of the field that took the password, once one has. */
  public FormFinder(Survey survey, Site site, Optional<String> passwordField) {
    this.survey = survey;
    this.site = site;
    taken =
        site.steps().stream()
            .filter(step -> step.action() != SiteStep.Action.CLICK)
            .flatMap(step -> survey.find(step.selector()).stream())
            .toList();
    shown = withFewFields(survey.shown().toList());
    free = shown.stream().filter(control -> !taken.contains(control)).toList();
    codes = new CodeFields(survey, site, free, passwordField);
    withPassword =
        candidates(
            "pass",
            free.stream()
                .filter(field -> isPassword(field) || isPlainPassword(field))
                .map(this::groupOf));
  }

  Survey survey() {
    return survey;
  }

  Site site() {
    return site;
  }

  /** The sign-in form with a password field. */
  public Optional<Form> passwordForm() {
    return best(withPassword).map(this::passwordForm);
  }

  /** A first step that asks for the user name alone. */
  public Optional<Form> userForm() {
    return best(withNameAlone())
        .map(
            found ->
                new Form(
                    Optional.of(found.group().main()),
                    Optional.empty(),
                    codeIn(found.group()),
                    found.signal().meaning() == Meaning.SIGN_IN));
  }

  public Optional<Form> codeForm() {
    return codes.form();
  }

  /** A lone field with no word that we know. After the password, it may be for a code. */
  public Optional<Form> loneField() {
    return codes.loneField().filter(form -> !groupOf(form).buttons().sayAnotherTask());
  }

  /** Why a form with a name or a password is taken for a sign-in. */
  public Optional<Signal> signalFor(Form form) {
    return form.password().or(form::user).map(field -> candidate(groupOf(field)).signal());
  }

  /** Why the page's form is not taken for a sign-in, if it has only such forms. */
  public Optional<Signal> lookAlike() {
    List<Candidate> all = withPassword.isEmpty() ? withNameAlone() : withPassword;
    return all.stream().map(Candidate::signal).findFirst().filter(any -> best(all).isEmpty());
  }

  /** The first empty field that the form cannot be sent without, and that is none of ours. */
  public Optional<Control> missingIn(Form form) {
    return FurtherFields.of(groupOf(form), form, isSelected("user") || isSelected("pass"))
        .missing();
  }

  /** The button that sends {@code field}; it may be disabled. */
  public Optional<Control> submitFor(Control field) {
    return isSelected("submit") ? selected("submit") : groupOf(field).buttons().chosen();
  }

  /** The buttons that would send one of the page's forms, so that none is pressed as a guess. */
  List<Control> sendButtons() {
    return Stream.concat(withPassword.stream(), withNameAlone().stream())
        .flatMap(found -> found.group().buttons().chosen().stream())
        .filter(Control::isButton)
        .toList();
  }

  /** The text fields of which one may turn into the password field once it has the focus. */
  public List<Control> maybeMasked() {
    List<Control> texts =
        free.stream()
            .filter(field -> field.isText() && field.facts().type().equals("text"))
            .filter(field -> !field.facts().aside())
            .toList();
    List<Control> empty = texts.stream().filter(field -> !field.facts().filled()).toList();
    return Stream.concat(
            empty.size() <= MAX_PROBED ? empty.stream() : Stream.empty(),
            texts.stream().filter(this::mayHideAPassword).limit(MAX_PROBED))
        .toList();
  }

  /** Whether the form shows no field for a name, and yet has one out of sight. */
  public boolean hidesAName(Form form) {
    return form.user().isEmpty()
        && survey.all().stream()
            .anyMatch(it -> it.isText() && !it.facts().shown() && it.sharesFormWith(form.last()));
  }

  boolean hasCaptcha(Form form) {
    return groupOf(form).hasCaptcha();
  }

  boolean asksForNewPassword() {
    return withPassword.stream()
        .filter(found -> !found.isSignIn())
        .anyMatch(
            found ->
                found.group().main().completes("new-password")
                    || FieldRoles.saysNewPassword(found.group().main())
                    || Keywords.NEW_PASSWORD.in(found.group().heading())
                    || found.group().others().anyMatch(this::isPassword));
  }

  /** Fields are compared with each other, so a page with thousands would hold up the gate. */
  private static List<Control> withFewFields(List<Control> controls) {
    List<Control> fields = controls.stream().filter(Control::isEntry).toList();
    if (fields.size() <= 2 * FIELDS_AT_EACH_END) {
      return controls;
    }
    Set<Control> middle =
        Set.copyOf(fields.subList(FIELDS_AT_EACH_END, fields.size() - FIELDS_AT_EACH_END));
    return controls.stream().filter(control -> !middle.contains(control)).toList();
  }

  private Form passwordForm(Candidate found) {
    FieldGroup group = found.group();
    return new Form(
        isSelected("user") ? selected("user") : group.name(codes::isCode),
        Optional.of(group.main()),
        codeIn(group),
        !found.signal().isAGuess());
  }

  /** Of several sign-ins, the first of these differences decides, and then the page's order. */
  private Optional<Candidate> best(List<Candidate> candidates) {
    Comparator<Control> byField =
        comparing((Control field) -> !FieldRoles.isDecoy(field))
            .thenComparing(
                field -> !field.says(Keywords.SOME_CODE) || field.says(Keywords.PASSWORD));
    return candidates.stream()
        .filter(Candidate::isSignIn)
        .max(
            comparing((Candidate found) -> found.group().main(), byField)
                .thenComparing(found -> !found.signal().goesByShape())
                .thenComparing(found -> found.group().name(codes::isCode).isPresent())
                .thenComparing(found -> !found.group().hasCaptcha())
                .thenComparing(found -> missingIn(passwordForm(found)).isEmpty())
                .thenComparing(Candidate::signal, Comparator.reverseOrder()));
  }

  private List<Candidate> withNameAlone() {
    Stream<FieldGroup> groups =
        free.stream()
            .filter(field -> field.isText() && !field.facts().aside() && !field.facts().readOnly())
            .limit(MAX_GROUPS)
            .map(this::groupOf)
            .filter(group -> group.fields().stream().noneMatch(this::isPassword))
            .filter(group -> group.name(codes::isCode).equals(Optional.of(group.main())))
            .filter(group -> !FieldRoles.isTenant(group.main()) && !group.main().isCaptcha());
    return candidates("user", groups);
  }

  private List<Candidate> candidates(String part, Stream<FieldGroup> groups) {
    return (isSelected(part)
            ? selected(part).stream().map(this::groupOf)
            : groups.limit(MAX_GROUPS))
        .map(this::candidate)
        .toList();
  }

  private Candidate candidate(FieldGroup group) {
    Control field = group.main();
    // A sign-in's selector for the password may also match the field for a new one.
    boolean selected =
        Stream.of("user", "pass")
            .flatMap(part -> selected(part).stream())
            .anyMatch(group.fields()::contains);
    if (selected && !field.says(Keywords.NEW_PASSWORD)) {
      return new Candidate(group, Signal.SELECTED);
    }
    if (isPlainPassword(field)) {
      boolean signIn =
          group.buttons().saySignIn()
              && group.name(codes::isCode).filter(name -> !name.equals(field)).isPresent();
      return new Candidate(group, signIn ? Signal.SIGN_IN_BUTTON : Signal.NO_EVIDENCE);
    }
    return new Candidate(
        group,
        field.isMasked()
            ? PasswordSignals.of(group, codes::isCode)
            : new NameSignals(group, codes::isCode).first());
  }

  private FieldGroup groupOf(Form form) {
    return groupOf(form.password().orElse(form.fields().get(0)));
  }

  private FieldGroup groupOf(Control field) {
    // The field of a step is not free, and yet has a form to send.
    List<Control> controls =
        shown.stream().filter(it -> it.equals(field) || !taken.contains(it)).toList();
    return FieldGroup.around(field, controls, survey);
  }

  private List<Control> codeIn(FieldGroup group) {
    return codes
        .form()
        .filter(form -> form.certain() && !form.code().contains(group.main()))
        .filter(form -> group.fields().contains(form.last()))
        .map(Form::code)
        .orElse(List.of());
  }

  /** Older pages show the word "Password" in a text field, and swap it at the first touch. */
  private boolean mayHideAPassword(Control field) {
    return FieldRoles.standsInForPassword(field)
        || survey.all().stream()
            .anyMatch(
                it ->
                    it.isMasked()
                        && it.frame() == field.frame()
                        && Math.abs(it.index() - field.index()) == 1);
  }

  /** A field for a few characters is for no whole password. */
  private boolean isPassword(Control field) {
    long limit = field.facts().maxLength();
    return field.isMasked()
        && !field.facts().disabled()
        && !codes.isCode(field)
        && (limit < 0 || limit >= CodeFields.MIN_BOXES);
  }

  /** A few sites never mask it. Only a button that says to sign in makes such a form ours. */
  private boolean isPlainPassword(Control field) {
    return field.takesText()
        && field.facts().name().matches("(?i)(\\w+\\W|\\w*_)?(pass(word|wd)?|pwd)\\W?")
        && !FieldRoles.saysNewPassword(field)
        && !codes.isCode(field)
        && survey.all().stream().noneMatch(it -> it.isMasked() && it.sharesFormWith(field));
  }

  private boolean isSelected(String part) {
    return site.selectors().containsKey(part);
  }

  private Optional<Control> selected(String part) {
    return Optional.ofNullable(site.selectors().get(part)).flatMap(survey::find);
  }
}
