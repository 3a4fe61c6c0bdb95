"""English words that are also names, or the start or end of one. Without a capital they are taken for words."""

from plagcheck.text.language import stop_words_of

_WORDS = """
able amber angel april art august baker ball bank banks barber bay bean bell berry best bill bird bishop black block
bond book booth bridge bridges bright brook brooks brown bush butler carpenter carter case castle chance chase child
church clay close cook cross crystal dale dawn day dean drew early east faith fall farmer field fields fine fish
fisher ford forest form foster fox frank free french frost gates gene glass gold golden good grace grant gray green
grey guy hall hand hard hardy hazel head heart hill hills holder holly hope house hunt hunter ice ivy jack jade job
joy judge key king knight lake lamb land lane law light lily line little long lord love low major man march mark marks
mason max mean ment miles mill miller mills moon nation new noble north olive page park parks pat pearl people person
pike pool pope porter post power powers price prince rain ray read reed rice rich ring river rivers rob rock rose ruby
rush said sand sands self sharp shepherd ship short silver sky small smart smith snow son song soon south spring stand
star state steel stone storm street strong sue summer sun swift time tin ton turn turner violet wade walker wall walls
ward water waters way weeks wells west white wills win winter wise wolf wood woods word work year young
"""
# These begin so many sentences that their capital says nothing.
STOP_WORDS = stop_words_of("english")
FIRST_NAMES = frozenset({"can", "else", "even", "made", "may", "per", "will"})  # among the stop words
EVERYDAY = STOP_WORDS.union(_WORDS.split())
