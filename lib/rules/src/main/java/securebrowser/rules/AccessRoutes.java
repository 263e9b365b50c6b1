package securebrowser.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the changes of access that a route names. */
record AccessRoutes(Phrase phrase) {
  private static final AccessChange.Sign DELETE = new AccessChange.Sign("DELETE", "delete");

  List<AccessChange> changes() {
    if (phrase.onlyReads()) {
      return List.of();
    }
    List<AccessChange> changes = namedAnywhere();
    phrase
        .subject()
        .filter(any -> endsWithSubject() && !phrase.belongsToContent())
        .flatMap(noun -> ofAResource(noun).or(() -> ofAPerson(noun)).or(() -> ofADeletion(noun)))
        .or(this::bareDeletion)
        .filter(change -> changes.stream().noneMatch(other -> other.kind().equals(change.kind())))
        .ifPresent(changes::add);
    return changes;
  }

  private List<AccessChange> namedAnywhere() {
    List<AccessChange> changes = new ArrayList<>();
    int lastContent =
        phrase.nouns.stream()
            .filter(Phrase.Term::isContent)
            .mapToInt(Phrase.Term::at)
            .max()
            .orElse(-1);
    boolean assigns = false;
    for (Phrase.Term term : phrase.terms) {
      // The members of a card or an issue are its assignees, and gain no access.
      if (term.at() >= lastContent && !(assigns && term.is("assignee"))) {
        // The address in updateContactEmail is nobody's login.
        boolean ofContent = term.at() == lastContent;
        term.kind("anywhere")
            .filter(kind -> !(ofContent && kind.equals("email")))
            .ifPresent(kind -> changes.add(AccessChange.of(kind, signOf(term))));
      }
      assigns |= term.is("assignable");
    }
    return changes;
  }

  /** Whether only a name and verbs follow the subject. Anything else may be the true subject. */
  private boolean endsWithSubject() {
    return !phrase.subjectIsAnAdjective()
        && phrase.rest().size() <= (phrase.isAbout("two-names-follow") ? 2 : 1);
  }

  private Optional<AccessChange> ofAResource(Phrase.Term noun) {
    boolean ofSomeone = phrase.mentions("account") || phrase.mentions("person");
    boolean ofAccount = ofSomeone || phrase.mentions("settings") || phrase.mentions("sign-on");
    boolean enables = phrase.verb("enable").isPresent();
    return noun.kind("subject")
        .filter(any -> !(noun.is("preference") && ofSomeone))
        .or(
            () ->
                noun.kind("of-account")
                    .filter(kind -> ofAccount || (kind.equals("code") && enables)))
        .or(() -> noun.kind("new").filter(any -> phrase.creates()))
        .map(kind -> AccessChange.of(kind, signOf(noun)));
  }

  /** A user who is made, removed or switched off, or who joins or leaves a project or a group. */
  private Optional<AccessChange> ofAPerson(Phrase.Term noun) {
    Phrase.Term owner = phrase.nouns.get(Math.max(0, phrase.nouns.size() - 2));
    Segment own = phrase.segments.get(noun.at());
    boolean made =
        phrase.verb("create").isPresent()
            || (phrase.creates() && own.isKnown() && (own.isPlural() || !owner.is("settings")));
    boolean joins = owner.is("project") && !phrase.methods.equals(List.of("POST"));
    boolean person =
        noun.is("person") || (noun.is("administrator") && (own.isPlural() || own.writes()));
    boolean linked = (owner.is("person") || owner.is("project")) && noun.at() - owner.at() == 2;
    boolean changes =
        person
            ? made || joins || deletion().isPresent() || phrase.verb("enable").isPresent()
            : noun.is("group") && linked;
    return Optional.of(AccessChange.of("member", signOf(noun))).filter(any -> changes);
  }

  private Optional<AccessChange> ofADeletion(Phrase.Term noun) {
    boolean bare = phrase.rest().stream().allMatch(Segment::isName);
    Optional<AccessChange.Sign> verb =
        noun.is("project") || (noun.is("account") && bare)
            ? deletion()
                .or(() -> phrase.verb("close").filter(any -> noun.is("account")).map(this::signOf))
            // As in /owner/repository/settings/delete.
            : phrase
                .verb("delete")
                .filter(any -> noun.is("whole") && phrase.rest().isEmpty())
                .map(this::signOf);
    return verb.map(sign -> AccessChange.of("deletion", signOf(noun), sign));
  }

  /** As in DELETE /owner/repository, which has no word of the application's. */
  private Optional<AccessChange> bareDeletion() {
    List<Segment> segments = phrase.segments;
    return phrase.methods.contains("DELETE")
            && segments.size() == 2
            && segments.stream().allMatch(it -> !it.isName() && it.isUnknown())
            && !segments.get(0).isPlural()
        ? Optional.of(
            AccessChange.of("deletion", DELETE, new AccessChange.Sign(segments.get(1).text(), "")))
        : Optional.empty();
  }

  private Optional<AccessChange.Sign> deletion() {
    return phrase.methods.contains("DELETE")
        ? Optional.of(DELETE)
        : phrase.verb("delete").map(this::signOf);
  }

  private AccessChange.Sign signOf(Phrase.Term term) {
    return new AccessChange.Sign(phrase.segments.get(term.at()).text(), term.word());
  }
}
