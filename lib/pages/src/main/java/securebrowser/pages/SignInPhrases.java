package securebrowser.pages;

import java.util.regex.Pattern;

/** What pages say about a sign-in, in common languages. One that is not here is not recognised. */
enum SignInPhrases {
  // A page at work.
  PATIENCE(
      "^\\W*(loading|please wait|(just |one )?(a )?moment\\b|redirecting|checking (your|the)|verifying|(signing|logging) (you )?in|authenticating|bitte warten|lädt|wird geladen|chargement|(veuillez )?patiente[rz]|cargando|espere|загрузка|読み込み|加载)"),

  // What is a person's.
  APPROVAL(
      "(approve|confirm) (this|the|your) (sign|log|request)|(on|check) your (phone|device|inbox|e-?mail)|(tap|open|approve)[^.\\n]{0,30}\\bapp\\b|(sent|e-?mailed) (you )?an? (\\S+ )?link|waiting for approval|verify your (identity|e-?mail)"),
  CHALLENGE(
      "(?<![a-z0-9])(2fa|mfa|push)(?![a-z0-9])|two.?(factor|step)|second factor|approv|verif|vérif|challenge|pending|confirm|security key|bestätig|承認|確認|验证|подтверд"),
  PUZZLE(
      "\\b(slide|drag|swipe) (the|to|it|right)|(move|pull) the (slider|handle|piece)|press (and|&) hold|not a robot|(you are|you're|are you) (a )?human|schieberegler|faites glisser|desliza|滑块|拖动"),
  CHARACTERS(
      "(\\d(st|nd|rd|th)|first|second|third|fourth|last)\\b[^.\\n]{0,40}(character|letter|digit)s?\\b[^.\\n]{0,20}\\b(passw|passcode|memorable|pin|secret|security)|(character|letter|digit)s? \\d+[^.\\n]{0,30}(of|from) your (passw|passcode|memorable|pin|secret|security)|(following|requested|these) (character|letter)s"),
  TERMS(
      "(?<!payment |search )\\bterms\\b|conditions (of use|g|d.utilisation)|privacy (policy|notice|statement)|acceptable use|agreement|\\beula\\b|bedingungen|\\bagb\\b|términos|condiciones|termos|termini|voorwaarden|käyttöehd|regulamin|villkor|услови|規約|条款|약관"),
  GO_ON(
      "^\\W*(continue|proceed|next|finish|weiter|continuer|continuar|(save|submit) (and|&) continue)\\W*$"),
  SAVE("^\\W*(save|submit|confirm|done)\\W*$"),
  COOKIES("cookie"),
  PASSWORD_DUE(
      "(must|need to|have to|required to|please) (change|update|reset|choose|set)[^.\\n]{0,20}password|password (has |is )?(expired|temporary)|(choose|set|create) (a|your) new password|passwort.{0,30}(abgelaufen|müssen)|mot de passe.{0,20}expiré"),
  ENROLMENT(
      "scan (the|this) (\\w+ )?(qr|bar).?code|(set ?up|configure|enable|register|enrol+|add|create) (your |an? |the |new |mobile )*(authenticator|two.?(factor|step)|2fa|mfa|multi.?factor|second factor|passkey|security key)|(authenticator|passkey|security key|webauthn|2fa|mfa|two.?factor\\w*( authentication)?) (set ?up|registration|enrol)|setup key|einrichten"),
  PROFILE(
      "(complete|finish|update|review|fill in|set up) (your |the )?(profile|account (information|details|set ?up)|registration|details)|finish (setting up|signing up)|tell us (a bit |more )?about|(need|missing) (some |a few )?(more )?(details|information)|profil (vervollständigen|ergänzen)|complét\\w+ votre profil|completa tu perfil"),
  PERSONAL(
      "given.?name|family.?name|(first|last|full|sur).?name|bday|birth|\\btel\\b|phone|job.?title|department"),

  // What has one harmless answer.
  STAY(
      "(stay|remain) (signed|logged) in|keep (me|you) (signed|logged) in|(remember|trust) (this|your) (device|browser|computer)|angemeldet bleiben|rester connecté|mantener la sesión|continuar conectado|aangemeld blijven|サインインの状態|保持登录"),
  NO("^\\W*(no|nein|non|não|nee|ei|nie|nej|нет|いいえ|否|don.t|do not)(?![\\p{L}])"),
  YES(
      "^\\W*(yes|ok|continue|next|ja|oui|s[ií]|sim|weiter|continuer|stay|keep|remember|trust)(?![\\p{L}])"),
  OFFER(
      "passkey|passw|two.?(factor|step)|2fa|mfa|authenticat|secur|recover|phone|e-?mail|profile|notif|faster|biometric|fingerprint|face|sicher|sécur|segur"),
  LATER(
      "^\\W*(not now|not right now|no,? thanks?( you)?|skip( for now| this( step)?| set ?up)?|((maybe|remind me|ask( me)?( again)?|(i.ll )?do (this|it)|set (it )?up) )?later|continue without.*|nicht jetzt|jetzt nicht|später|überspringen|plus tard|pas maintenant|ahora no|más tarde|agora não|non ora|niet nu|не сейчас|後で|今はしない|稍后|以后再说)\\W*$"),
  USE_PASSWORD(
      "(use|using|with|enter|via) (your |my |a |the )?password(?!less)|^\\W*password\\b(?! (reset|help|recover))|(mit|per) (dem )?(passw|kennw)|(passwort|kennwort) (verwenden|eingeben)|(avec|utiliser) .{0,10}mot de passe|(con|usar) .{0,6}contraseña"),
  AUTHENTICATOR(
      "authenticat(or|ion app)|\\btotp\\b|code (from|in) .{0,25}\\bapp\\b|code generator|use a verification code|authentifizierungs.?app|application d.authentification|aplicación de autenticación"),
  NO_CODE("approve|push|notif|recover|backup|lost|can.t|don.t|install|download|what is|learn"),
  PASSKEY(
      "passkey|security key|webauthn|sicherheitsschlüssel|clé d.accès|llave de acceso|パスキー|通行密钥"),
  OTHER_WAY(
      "(another|other|different) (way|method|option|factor)|more (options|choices|ways)|(other|more) (sign.?in|verification)|andere (methode|möglichkeit|option)|autre (méthode|moyen)|otro método|otra forma"),
  WHICH_WAY("(choose|select|pick) (a|an|one|your|how)|how (do|would) you"),
  CODE_WAS_SENT(
      "(we|was|been)(.ve| have)? (just )?(sent|texted|e-?mailed)|code (that )?(we )?sent|sent (to|you)\\b|per (sms|e-?mail)|gesendet|envoyé|enviado"),

  // What went wrong.
  REFUSAL(
      "invalid|incorrect|wrong (user|pass|e-?mail|login|cred|code|name)|(password|code|credentials?) (is|are|was|were) wrong|bad (user|pass|cred|login)|not (correct|valid|match|recogni[sz]ed)|(n.t|not) match|enter a correct|(login|log in|sign.?in|authentication) failed|falsch|ungültig|erroné|invalide|inválid|errat[ao]|onjuist|ongeldig|väärä|virheellinen|nieprawidłow|felaktig|неверн|неправильн|正しくありません|間違|错误|不正确|올바르지"),
  OTHER_CAUSE(
      "expired|timed? ?out|too long|locked|blocked|suspended|disabled|deactivated|too many|try again (later|in)|csrf|xsrf|(form|request|security|authenticity|verification) token|approv|single sign|\\bsso\\b|not (allowed|permitted|authori[sz]ed)|cookie|captcha|unavailable|maintenance|(server|internal|unexpected|network) error|went wrong|(not|n.t) (yet )?(been )?(verified|activated|confirmed)|(please|must|need to) (be )?(log|sign)(ged|ed)? ?in|(signed|logged) out|session|abgelaufen|gesperrt|expiré|bloquead"),
  BLAMES_SECRET(
      "(invalid|incorrect|wrong|bad) (user|pass|e-?mail|login|cred)|(password|credentials?) (is |are |was |were )?(invalid|incorrect|wrong)"),
  TROUBLE(
      "\\berror\\b|went wrong|not found|forbidden|denied|unauthori[sz]ed|unavailable|maintenance|\\bsorry\\b|\\boops\\b|too many requests|(session|password|link) (has )?expired|(been|are|were) (signed|logged) out|not (signed|logged) in|account (is |has been )?(locked|suspended|disabled)|fehler|erreur|\\berro\\b|errore|virhe|\\bfout\\b|błąd|ошибка|エラー"),
  CLIENT_CERTIFICATE("(client|ssl|tls) certificate"),

  // What an account shows, and what any page may.
  ACCOUNT(
      "(signed|logged) in as|you are (now )?(signed|logged) in|\\b(welcome|hello|hi)\\b|(my|your) (account|profile|orders|projects|files)|dashboard|inbox|willkommen|angemeldet als|bienvenu|bienvenid|bem-vind|benvenut|welkom|tervetuloa|witaj|välkommen|добро пожаловать|ようこそ|欢迎"),
  ANY_PAGE(
      "\\b(back|home|retry|again|resend|forgot|unlock|another (way|method)|reload|refresh page|continue|next|ok|close|cancel|help|support|contact|about|status|privacy|terms|legal|imprint|cookies?|language)\\b|zurück|weiter|impressum|retour|continuer|volver");

  private final Pattern pattern;

  SignInPhrases(String words) {
    pattern =
        Pattern.compile(words, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.MULTILINE);
  }

  boolean in(String text) {
    return pattern.matcher(text).find();
  }
}
