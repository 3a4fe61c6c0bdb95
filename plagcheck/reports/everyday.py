"""English words that are also names, or the start or end of one. Without a capital they are taken for words."""

_WORDS = """
able about after also amber angel april are art august baker ball bank banks barber bay bean bell berry best bill bird
bishop black block bond book booth bridge bridges bright brook brooks brown bush butler call can carpenter carter case
castle chance chase child church clay close cook cross crystal dale dawn day dean drew early east ever faith fall
farmer field fields fine fish fisher ford forest form foster fox frank free french frost gates gene glass gold golden
good grace grant gray green grey guy hall hand hard hardy have hazel head heart here hill hills holder holly hope
house hunt hunter ice ivy jack jade job joy judge just key king knight lake lamb land lane law less light lily line
little long lord love low major man many march mark marks mason max may mean ment miles mill miller mills moon more
most much nation new noble north olive other over page park parks part pat pearl people person pike pool pope porter
post power powers price prince rain ray read reed rice rich ring river rivers rob rock rose ruby rush said sand sands
self sharp shepherd ship short side silver sky small smart smith snow some son song soon south spring stand star state
steel still stone storm street strong sue summer sun swift take than them then there they this time tin ton turn
turner under very violet wade walker wall walls ward water waters way weeks well wells were west what when while white
will wills win winter wise with wolf wood woods word work year young
an as at be by do go he if in is it me my no of on or so to up us we and any all but for had has her him his how its
not now one our out she the too two was who why yet you
"""
EVERYDAY = frozenset(_WORDS.split())
# These begin so many sentences that their capital says nothing.
OPENERS = frozenset(_WORDS[_WORDS.index("an as at") :].split()) | {"this", "they", "there", "then", "when", "with"}
