"""The words that we put on slides, in the deck's `lang`."""

_ENGLISH = (
    "Theorem Lemma Corollary Proposition Conjecture Definition Example Exercise Solution Remark Algorithm "
    "Proof Note Tip Warning Important Caution Equation Figure Table Listing Section Contents References "
    "Footnotes Code"
)
# In the same order. An underscore is a space.
_WORDS = {
    "ca": "Teorema Lema Corol·lari Proposició Conjectura Definició Exemple Exercici Solució Observació "
    "Algorisme Demostració Nota Consell Avís Important Precaució Equació Figura Taula Llistat Secció Índex "
    "Referències Notes Codi",
    "cs": "Věta Lemma Důsledek Tvrzení Domněnka Definice Příklad Cvičení Řešení Poznámka Algoritmus Důkaz "
    "Poznámka Tip Varování Důležité Pozor Rovnice Obrázek Tabulka Výpis Oddíl Obsah Literatura Poznámky Kód",
    "da": "Sætning Lemma Korollar Proposition Formodning Definition Eksempel Opgave Løsning Bemærkning "
    "Algoritme Bevis Bemærk Tip Advarsel Vigtigt Forsigtig Ligning Figur Tabel Kodeeksempel Afsnit Indhold "
    "Litteratur Fodnoter Kode",
    "de": "Satz Lemma Korollar Proposition Vermutung Definition Beispiel Aufgabe Lösung Bemerkung "
    "Algorithmus Beweis Hinweis Tipp Warnung Wichtig Vorsicht Gleichung Abbildung Tabelle Listing Abschnitt "
    "Inhalt Literatur Fußnoten Code",
    "es": "Teorema Lema Corolario Proposición Conjetura Definición Ejemplo Ejercicio Solución Observación "
    "Algoritmo Demostración Nota Consejo Advertencia Importante Precaución Ecuación Figura Tabla Listado "
    "Sección Índice Referencias Notas Código",
    "fi": "Lause Lemma Seuraus Propositio Otaksuma Määritelmä Esimerkki Tehtävä Ratkaisu Huomautus Algoritmi "
    "Todistus Huomaa Vinkki Varoitus Tärkeää Varo Yhtälö Kuva Taulukko Listaus Luku Sisällys Lähteet "
    "Alaviitteet Koodi",
    "fr": "Théorème Lemme Corollaire Proposition Conjecture Définition Exemple Exercice Solution Remarque "
    "Algorithme Preuve Note Astuce Avertissement Important Attention Équation Figure Tableau Listing Section "
    "Sommaire Références Notes Code",
    "it": "Teorema Lemma Corollario Proposizione Congettura Definizione Esempio Esercizio Soluzione "
    "Osservazione Algoritmo Dimostrazione Nota Consiglio Avviso Importante Attenzione Equazione Figura "
    "Tabella Listato Sezione Indice Bibliografia Note Codice",
    "nb": "Teorem Lemma Korollar Proposisjon Formodning Definisjon Eksempel Oppgave Løsning Merknad "
    "Algoritme Bevis Merk Tips Advarsel Viktig Forsiktig Ligning Figur Tabell Kodeeksempel Avsnitt Innhold "
    "Referanser Fotnoter Kode",
    "nl": "Stelling Lemma Gevolg Propositie Vermoeden Definitie Voorbeeld Opgave Oplossing Opmerking "
    "Algoritme Bewijs Opmerking Tip Waarschuwing Belangrijk Let_op Vergelijking Figuur Tabel Listing "
    "Paragraaf Inhoud Literatuur Voetnoten Code",
    "pl": "Twierdzenie Lemat Wniosek Stwierdzenie Hipoteza Definicja Przykład Ćwiczenie Rozwiązanie Uwaga "
    "Algorytm Dowód Notatka Wskazówka Ostrzeżenie Ważne Ostrożnie Równanie Rysunek Tabela Listing Sekcja "
    "Spis_treści Bibliografia Przypisy Kod",
    "pt": "Teorema Lema Corolário Proposição Conjetura Definição Exemplo Exercício Solução Observação "
    "Algoritmo Demonstração Nota Dica Aviso Importante Cuidado Equação Figura Tabela Listagem Seção Índice "
    "Referências Notas Código",
    "ru": "Теорема Лемма Следствие Утверждение Гипотеза Определение Пример Упражнение Решение Замечание "
    "Алгоритм Доказательство Примечание Совет Предупреждение Важно Осторожно Уравнение Рисунок Таблица "
    "Листинг Раздел Содержание Литература Сноски Код",
    "sv": "Sats Lemma Följdsats Proposition Förmodan Definition Exempel Övning Lösning Anmärkning Algoritm "
    "Bevis Obs Tips Varning Viktigt Se_upp Ekvation Figur Tabell Kodexempel Avsnitt Innehåll Referenser "
    "Fotnoter Kod",
}


def translate(word: str, lang: str) -> str:
    """English for a language that is not here."""
    language = lang.lower().replace("_", "-").partition("-")[0]
    words = _WORDS.get("nb" if language == "no" else language)
    if not (word and words):
        return word
    return dict(zip(_ENGLISH.split(), words.split(), strict=True))[word].replace("_", " ")
