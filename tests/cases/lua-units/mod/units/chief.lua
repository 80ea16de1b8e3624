return {chief={name="Chief",objectname="chief"}}
