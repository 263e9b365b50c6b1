package securebrowser.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A path, a routing value or two of those, read as a sentence. Its subject is its last noun, since
 * what comes before only says where that is.
 */
final class Phrase {
  private static final List<String> CONTENT = List.of("content", "document", "assignable");
  private static final List<String> OTHER_NOUNS =
      List.of("project", "place", "person", "account", "settings", "sign-in", "filter");

  /** A term, and the index of its segment. */
  record Term(String word, int at) {
    boolean is(String list) {
      return Vocabulary.has(list, word);
    }

    Optional<String> kind(String part) {
      return Vocabulary.kindOf(part, word);
    }

    boolean isContent() {
      return CONTENT.stream().anyMatch(this::is);
    }

    boolean isSensitive() {
      return Stream.of("anywhere", "subject", "of-account")
          .anyMatch(part -> kind(part).isPresent());
    }
  }

  final List<Segment> segments;
  final List<String> methods;
  final List<Term> terms = new ArrayList<>();
  final List<Term> nouns = new ArrayList<>();

  Phrase(List<Segment> segments, List<String> methods) {
    this.segments = segments;
    this.methods = methods;
    for (int at = 0; at < segments.size(); at++) {
      int before = nouns.size();
      boolean open = true;
      for (String word : segments.get(at).terms()) {
        Term term = new Term(word, at);
        terms.add(term);
        // In removeLabelFromProject, the subject stands before the preposition.
        open &= !(term.is("preposition") && nouns.size() > before);
        // In /themes/upload, "upload" is a verb and not the subject.
        boolean afterSensitive = subject().filter(Term::isSensitive).isPresent();
        boolean verb = isVerb(word) && afterSensitive;
        // In pluginSettings, the subject is the plugin.
        boolean ending = term.is("settings") && nouns.size() > before && afterSensitive;
        boolean noun =
            term.isContent() || term.isSensitive() || OTHER_NOUNS.stream().anyMatch(term::is);
        if (noun && open && !verb && !ending) {
          nouns.add(term);
        }
      }
    }
  }

  static boolean isVerb(String term) {
    return Vocabulary.has("read", term) || new Segment(term, List.of(term)).writes();
  }

  /** Whether one of the methods says by itself that a thing is changed. */
  static boolean edit(List<String> methods) {
    return methods.stream().anyMatch(method -> method.matches("PUT|PATCH|DELETE"));
  }

  Phrase with(Segment last) {
    return new Phrase(Stream.concat(segments.stream(), Stream.of(last)).toList(), methods);
  }

  Optional<Term> subject() {
    return nouns.isEmpty() ? Optional.empty() : Optional.of(nouns.get(nouns.size() - 1));
  }

  boolean isAbout(String list) {
    return subject().filter(term -> term.is(list)).isPresent();
  }

  boolean isAboutContent() {
    return subject().filter(Term::isContent).isPresent();
  }

  /** Whether the subject is a part of some content, as in /issues/5/users. */
  boolean belongsToContent() {
    Term owner = nouns.get(Math.max(0, nouns.size() - 2));
    int apart = nouns.get(nouns.size() - 1).at() - owner.at();
    // In uploadPlugin, the upload is a verb.
    return owner.isContent() && apart <= 2 && !(apart == 0 && isVerb(owner.word()));
  }

  boolean mentions(String list) {
    return terms.stream().anyMatch(term -> term.is(list));
  }

  /** Whether it makes a new thing, by its verb or as a POST to a collection. */
  boolean creates() {
    boolean collection =
        subject().filter(term -> term.at() == segments.size() - 1).isPresent()
            && !isAbout("settings")
            && !isAbout("account");
    return verb("create").isPresent()
        || (collection && methods.equals(List.of("POST")) && !mentions("change"));
  }

  /** Some sites search and look things up by a POST. */
  boolean onlyReads() {
    if (segments.isEmpty() || edit(methods)) {
      return false;
    }
    Segment last = segments.get(segments.size() - 1);
    return (last.has("read") && !last.writes()) || (last.is("lookup") && last.isPlural());
  }

  /** A verb that stands with the subject or after it, or just before it on its own. */
  Optional<Term> verb(String list) {
    int from = subject().map(Term::at).orElse(0);
    int first = from > 0 && segments.get(from - 1).isVerb() ? from - 1 : from;
    return terms.stream().filter(term -> term.at() >= first && term.is(list)).findFirst();
  }

  /** The segments after the subject that are no verbs: its name, or things that we do not know. */
  List<Segment> rest() {
    return segments.stream()
        .skip(subject().orElseThrow().at() + 1L)
        .filter(it -> !it.isVerb())
        .toList();
  }

  /** Whether the subject only describes an unknown word after it, as in projectColumn. */
  boolean subjectIsAnAdjective() {
    Term noun = subject().orElseThrow();
    return terms.stream()
        .skip(terms.lastIndexOf(noun) + 1L)
        .takeWhile(term -> term.at() == noun.at() && !term.is("preposition"))
        .anyMatch(term -> !Vocabulary.knows(term.word()));
  }
}
