package securebrowser.signin.survey;

import java.util.regex.Pattern;

/** Words in common languages. They rank candidates where structure and standards leave a tie. */
enum Words {
  SIGN_IN(
      "log[ _-]?[io]n|sign[ _-]?in|anmeld|einlog|connexion|se connecter|identifi|iniciar sesi|acced|entrar|ingres|inlogg|logga in|logg inn|log ind|kirjaudu|zaloguj|přihl|giriş|войти|вход|увійти|ログイン|サインイン|登录|登入|로그인|masuk|đăng nhập|دخول"),
  SIGN_OUT(
      "log[ _-]?(out|off)|sign[ _-]?(out|off)|abmeld|auslog|d[ée]connex|déconnect|cerrar sesi|\\b(salir|esci|sair)\\b|uitlogg|logga ut|logg ut|log ud|kirjaudu ulos|wyloguj|odhl|çıkış|выйти|выход|вийти|ログアウト|サインアウト|退出|注销|登出|로그아웃|đăng xuất|خروج"),
  SIGN_UP(
      "sign[ _-]?up|regist|create|\\bjoin|inscri|créer|crear|cadastr|rejestr|регистр|登録|注册|가입|newsletter|subscri|abonn|suscri|forgot|reset|recover|vergessen|oubli"),
  SINGLE_SIGN_ON("\\bsso\\b|oauth|saml|oidc|openid|single sign"),
  USER("user|login|account|identifier|benutzer|usuario|utilisateur"),
  SEARCH("search|query|^q |such|recherch|busca|検索|搜索|поиск"),
  CODE(
      "(?<![a-z0-9])(t?otp|2fa(?![a-f0-9])|mfa)|one.?time|two.?(factor|step)|passcode|verification.?code|authenticator"),
  CAPTCHA("captcha|turnstile|challenges\\.cloudflare|arkoselabs|geetest"),
  SIDE_BUTTON("cancel|back|show|reveal|toggle|passkey|webauthn|resend|abbrechen|annuler"),
  REFUSE(
      "reject|declin|deny|refus|disagree|necessary|essential|required only|without accept|no,? thanks|ablehn|notwendig|erforderlich|essenziell|nécessaire|sans accepter|rechaz|necesari|rifiut|necessári|rejeit|recus|weiger|afwijz|noodzakelijk|avvis|afvis|nødvendig|nödvändig|hylkää|välttämät|odrzu|niezbędn|odmít|reddet|отклон|необходим|拒否|必要な|必須|拒绝|拒絕|必要|거부|필수"),
  ACCEPT(
      "accept|agree|allow|akzept|zustimm|erlaub|annehm|acept|accett|aceit|akcept|akkoord|godkänn|hyväksy|kabul|принять|同意|接受|許可|동의|수락"),
  SECOND_STEP(
      "(approve|confirm) (this|the|your) (sign|log|request)|(on|check) your (phone|device|inbox)|waiting for approval|verify your (identity|e-?mail)|account (is |has been )?(locked|suspended)|password (has )?expired"),
  CHALLENGE(
      "(?<![a-z0-9])(2fa|mfa|push)(?![a-z0-9])|two.?(factor|step)|second factor|approv|verif|vérif|challenge|pending|confirm|locked|suspended|expired|security key|signing (you )?in|logging (you )?in|please wait|a moment|redirecting|bestätig|bitte warten|patient|espere|承認|確認|验证|подтверд");

  private final Pattern pattern;

  Words(String words) {
    pattern = Pattern.compile(words, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }

  boolean in(String text) {
    return pattern.matcher(text).find();
  }
}
