// Words that say nothing of a text's subject. Other languages' function words are not listed: in a
// long conversation they are so common that they count for little anyway.

import { searchTerms } from "./words.js";

const wordSet = (list: string): ReadonlySet<string> => new Set(searchTerms(list));

/** Nearly every English text has these words. */
export const FUNCTION_WORDS: ReadonlySet<string> = wordSet(
  `a about an and any are as at be by can could did do does for from get has have how i if in is it me
   my of on or s should t that the there this to we what when where which who why will with would you your`,
);

let smallTalk: ReadonlySet<string> | undefined;

/** Whether a term is one that a greeting, a thank-you or the frame of a question is made of. */
export function isSmallTalk(term: string): boolean {
  smallTalk ??= wordSet(`
    after again ago all also am another anything been before being both but cannot didn doesn doing don
    done each else even ever every everything going gonna got had he her here hers him his into isn its
    just let ll many may might more most much must no not nothing now off only other our out over own re
    same she so some something still such than their them then these they things those though too under
    until up us ve very was wasn were while whom whose won yet
    ask asked forgot help know like make mean mention mentioned need recall remember remind said say see
    tell think told try want
    afternoon ah alright amazing appreciate appreciated awesome brilliant bye cheers continue cool day
    evening exactly excellent fine good goodbye goodnight great haha hello helpful helps hey hi hmm
    indeed later lol lot lovely maybe morning nice night nope noted oh ok okay perfect please problem
    really right sense soon sorry sounds sure talk thank thanks thx today tomorrow understood welcome
    well wonderful works worries wow yeah yep yes
    gracias muchas hola buenos buenas días noches vale perfecto adiós favor obrigado obrigada muito olá
    bom boa dia noite tchau merci beaucoup bonjour bonsoir salut oui parfait accord danke vielen dank
    schön bitte hallo guten gute morgen abend nacht nein gut super tschüss grazie mille ciao buongiorno
    bedankt dankjewel takk tack hei hej kiitos dziękuję dzięki cześć dzień dobry teşekkürler teşekkür
    ederim merhaba tamam terima kasih halo спасибо большое привет пожалуйста хорошо ладно отлично пока
    доброе добрый утро день вечер нет дякую привіт добре شكرا جزيلا مرحبا תודה רבה שלום धन्यवाद नमस्ते
    谢谢你 謝謝 你好 好的 再见 ありがとうございます こんにちは おはよう はい 감사합니다 고마워 안녕하세요 ขอบคุณครับ ค่ะ สวัสดี`);
  return FUNCTION_WORDS.has(term) || smallTalk.has(term);
}
