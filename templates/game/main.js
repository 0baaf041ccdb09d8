{{ player }}
Clicker.start({{ config }});
