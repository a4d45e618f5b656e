
if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then  # cardcli's Tab needs bash 4.4
_cardcli_completion() {
    local IFS=$'\n'
    local response

    response=$(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD _CARDCLI_COMPLETE=bash_complete $1)

    for completion in $response; do
        IFS=',' read type value <<< "$completion"

        if [[ $type == 'dir' ]]; then
            COMPREPLY=()
            compopt -o dirnames
        elif [[ $type == 'file' ]]; then
            COMPREPLY=()
            compopt -o default
        elif [[ $type == 'plain' ]]; then
            COMPREPLY+=($value)
        fi
    done

    return 0
}

_cardcli_completion_setup() {
    complete -o nosort -F _cardcli_completion cardcli
}

_cardcli_completion_setup;
fi
