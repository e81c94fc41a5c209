"""The units and currencies that are known, each with its spellings. Spellings of one unit mean the same."""

import unicodedata
from collections import defaultdict

# Each line is one unit. A symbol is matched in its own case, since "mW" is not "MW". A spelling may be on two lines.
_UNITS = """
    % percent pct prozent pourcent porcento procent процент процента процентов パーセント
    ‰ permille
    ° degree degrees deg grad degré degrés grado grados gradi graus graden градус градуса градусов 度
    °C celsius centigrade
    °F fahrenheit
    nm nanometre nanometres nanometer nanometers
    μm um micron microns micrometre micrometres micrometer micrometers
    mm millimetre millimetres millimeter millimeters millimètres milímetros мм 毫米
    cm centimetre centimetres centimeter centimeters zentimeter centimètres centímetros см 厘米
    m metre metres meter meters metern mètre mètres metro metros metri м метр метра метров 米
    km kilometre kilometres kilometer kilometers kilometern kilomètres kilómetros км 公里 千米
    inch inches zoll pouces pulgadas
    ft foot feet
    yd yard yards
    mi mile miles meilen millas
    μg ug mcg microgram micrograms мкг 微克
    mg milligram milligrams milligramm milligrammes miligramos мг 毫克
    g gram grams gramm gramme grammes gramos grammi gramas г грамм граммов 克
    kg kilo kilos kilogram kilograms kilogramm kilogrammes kilogramos кг 公斤 千克
    ton tons tonne tonnes tonnen toneladas тонн 吨
    oz ounce ounces
    lb lbs pound pounds
    ml mL millilitre millilitres milliliter milliliters mililitros мл 毫升
    cl cL
    dl dL
    l L litre litres liter liters litro litros litri л литр литра литров 升
    tsp teaspoon teaspoons TL teelöffel
    tbsp tablespoon tablespoons EL esslöffel
    cup cups
    pint pints
    gal gallon gallons
    ns nanosecond nanoseconds
    μs microsecond microseconds
    ms millisecond milliseconds мс 毫秒
    s sec secs second seconds sekunde sekunden seconde secondes segundo segundos secondi seconden секунд секунды 秒
    m min mins minute minutes minuten minuto minutos minuti minuut мин минута минуты минут 分钟 分
    h hr hrs hour hours std stunde stunden heure heures hora horas uur ч час часа часов 小时 時間
    day days tag tage tagen jour jours día días dia dias giorno giorni dag dagen день дня дней 天 日
    week weeks woche wochen semaine semaines semana semanas settimana settimane weken неделя недели недель 周 週間
    month months monat monate monaten mois mes meses mês mese mesi maand maanden месяц месяца месяцев 个月 か月 ヶ月 月
    yr yrs year years jahr jahre jahren ans año años ano anos anno anni jaar год года лет 年
    am AM
    pm PM
    mph
    km/h kph kmh км/ч
    m/s м/с
    rpm RPM
    bit bits
    B byte bytes
    kB KB kilobyte kilobytes Ko КБ
    MB megabyte megabytes Mo МБ
    GB gigabyte gigabytes Go ГБ
    TB terabyte terabytes To ТБ
    Mb Mbit megabit megabits
    Gb Gbit gigabit gigabits
    KiB
    MiB
    GiB
    kbps Kbps
    Mbps
    Gbps
    Hz hertz
    kHz
    MHz
    GHz
    mV
    V volt volts
    kV
    mA
    A amp amps ampere amperes
    mAh
    Ah
    mW
    W watt watts
    kW kilowatt kilowatts
    MW megawatt megawatts
    GW
    Wh
    kWh
    MWh
    Ω ohm ohms
    kΩ
    MΩ
    pF
    nF
    μF uF
    Nm
    Pa
    kPa
    MPa
    bar
    psi PSI
    dB
    kcal calories
    kJ
    px pixel pixels
    pt
    rem
    hundred 百
    k K thousand tausend mille mil тыс тысяч 千
    m M million millions millionen millón millones milioni milhões miljoen млн миллионов
    B bn billion billions milliarde milliarden milliard milliards miliardi miljard млрд миллиардов
    trillion
    万 萬
    亿 億
"""
_CURRENCIES = """
    USD $ US$ dollar dollars dólares долларов 美元 ドル
    CAD $ C$ CA$ dollar dollars
    AUD $ A$ AU$ dollar dollars
    BRL R$ reais
    MXN $ pesos
    EUR € euro euros евро 欧元 ユーロ
    GBP £ pound pounds
    JPY ¥ yen 円 日元
    CNY ¥ RMB yuan 元
    INR ₹ rupee rupees
    RUB ₽ руб рубль рубля рублей
    UAH ₴ грн
    KRW ₩ 원
    TRY ₺
    ILS ₪
    PLN zł
    CZK Kč
    CHF francs franken
    SEK kr
    NOK kr
    DKK kr
    BTC ₿
    ¢ cent cents
"""
_SHORTEST_WORD = 3  # A lower-case spelling of this length is a word, which may begin with a capital.


def _meanings(table: str) -> dict[str, frozenset[str]]:
    meanings: defaultdict[str, set[str]] = defaultdict(set)
    for line in table.strip().splitlines():
        for spelling in line.split():
            meanings[spelling].add(line.strip())
    return {spelling: frozenset(lines) for spelling, lines in meanings.items()}


_UNIT_MEANINGS, _CURRENCY_MEANINGS = _meanings(_UNITS), _meanings(_CURRENCIES)


def unit_meanings(spelling: str) -> frozenset[str]:
    """Returns each unit that a spelling may stand for, which is none for any other word."""
    return _look_up(spelling, _UNIT_MEANINGS)


def currency_meanings(spelling: str) -> frozenset[str]:
    return _look_up(spelling, _CURRENCY_MEANINGS)


def _look_up(spelling: str, meanings: dict[str, frozenset[str]]) -> frozenset[str]:
    spelling = unicodedata.normalize("NFKC", spelling.replace("º", "°").replace(" ", ""))
    word = spelling.lower() if len(spelling) >= _SHORTEST_WORD else spelling
    return meanings.get(spelling) or meanings.get(word, frozenset())
